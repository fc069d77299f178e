"""Standing instructions in Chinese, Japanese and Korean, read by their marker words alone."""

from collections.abc import Iterator

from memclean.language.requests.intent_patterns import Force, Framed
from memclean.language.splitting import CLAUSE_END, SENTENCE_END
from memclean.language.word_lists import CHINESE_NEGATION
from memclean.text.lazy_regex import lazy_regex

_SCRIPT = lazy_regex("[\u3040-\u9fff가-힣]")
_BREAK = lazy_regex(f"{CLAUSE_END.pattern}|{SENTENCE_END.pattern}|[、,;:]")
# These scripts have no openers in `intent_patterns`, so "skip" and "stop" are listed here.
_DENIAL = lazy_regex(
    f"(?:{CHINESE_NEGATION}|不用)再?|不再需要|不需要|不必|不再|不准|不可|不允[许許]|[无無]需|避免"
    "|(?<![特分区區类類级級识識])[别別]再?|忘[了记記]|跳[过過]"
    "|ないで|なくて(?:も)?(?:いい|よい)|しない|わない|やめて"
    "|지 ?마|지 않|필요 ?없|금지"
)
_LASTING = lazy_regex(
    "[从從][现現]在[开開]始|[从從][现現]在起|以[后後]|今[后後]は?|これからは?|앞으로는?|이제부터"
)
_DUTY = lazy_regex("必[须須]|一律|[总總]是|始[终終]|[应應][该該]|必ず|常に|항상|반드시")
ASIDE = lazy_regex(
    "[这這本]一?次|[暂暫临臨][时時]|今回|今日は|이번|[为為]什[么麼]|[吗嗎？]|如果|[说說]"
)
"""Marks a one-off, a question, a condition or a report."""


def is_unspaced(text: str) -> bool:
    return not text.isascii() and len(_SCRIPT.findall(text)) * 6 > len(text)


def framed_clauses(text: str) -> Iterator[Framed]:
    is_lasting = bool(_LASTING.search(text))
    for clause in _BREAK.split(_LASTING.sub(" ", text)):
        matter, denials = _DENIAL.subn(" ", clause)
        force = Force.PASSING if denials or _DUTY.search(clause) else Force.STATEMENT
        yield Framed(matter, denials % 2 == 0, Force.CHANGE if is_lasting else force)
