"""What a sentence asserts and what it rules out."""

from collections.abc import Iterator

from msgspec import Struct

from memclean.model.cached import cached_property
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.needles import Needles
from memclean.text.similarity.amounts import Amount, amounts_in
from memclean.text.similarity.terms import Terms, terms_of

_MARKUP = lazy_pattern(r"\[\[[^\]]{0,200}\]\]|\]\([^)]{0,300}\)|[*`\"“”]")
_NEGATOR = (
    r"never|not(?! only| just)|no longer|no|none|nor|neither|cannot|dont"
    r"|\w+n't|avoids?|avoiding|stop(?= \w+ing)"
    r"|skip|omit|dislikes?|hates?|instead of|rather than|(?<=migrated )from|(?<=switched )from"
    r"|(?<=moved )from|away from|replaces?d?|previously|formerly|was(?= v?\d)|from(?= v?\d)"
    r"|nunca|jamais|pas|nicht|nie|niemals|keine?n?|não|не|никогда|нельзя"
)
_PIVOT = lazy_pattern(
    rf"(?<![\w-])(?:(?P<negator>{_NEGATOR})|(?P<without>without|unless|until|except)"
    r"|(?P<aside>because|since|so|otherwise|or else|which|even)"
    r"|but|then|always|and(?= (?:use|keep|only|let|ask|run)\b))(?![\w-])"
    r"|(?P<stop>[;():，；、（）]| [—–-]+ |—|, (?!or |and |nor |including )|(?<=[^\x00-\x7f]),"
    # In Japanese, a denial does not reach back to the topic: "In tests, no mocks".
    r"|では(?!な|あり))"
)
# These deny their whole clause, wherever they stand in it.
_BAN = lazy_pattern(
    r"\b(?:forbidden|banned|prohibited|disallowed|deprecated|discouraged|off.limits|unnecessary"
    r"|out of (?:the )?\w+ (?:and|or)|(?:is|are) (?:not|no longer|never) (?:allowed|permitted"
    r"|acceptable|needed|required|used|supported|necessary|wanted))\b"
    r"|不要|不能|不得|不可|不准|不许|不允许|不应|不用|不使用|不再|不需要|无需|禁止|严禁|切勿|请勿|避免"
    r"|ない|ません|(?:[せわかがさたば]|(?<!な)ら)ず(?!か)|不要|避け"
    r"|않|금지|말 것|마세요|마라|안 된다"
)
_BAN_CUES = Needles(
    b"forbidden,banned,prohibited,disallowed,deprecated,discouraged,limits,unnecessary,out of ,"
    b"is n,are n".split(b",")
)
_LIGHT_VERBS = terms_of("add include put write create run call leave give try directly allowed")
_HARMS = terms_of("hides breaks causes corrupts missed mistake wrong dangerous unsafe risky bad")
_AUXILIARY = lazy_pattern(r"\b(?:is|are|was|were|do|does|did|must|should|may|can|will|has|have) $")
_SETTING = lazy_pattern(r"\b(?:to|in|on|for|of|during|when|if|before|after)\b(.*)")


class Clause(Struct, frozen=True, dict=True):
    text: str
    denied: bool

    @cached_property
    def terms(self) -> Terms:
        """Less the verbs that any other could stand in for."""
        terms = terms_of(self.text)
        return terms - _LIGHT_VERBS or terms

    @property
    def harms(self) -> Terms:
        """With these, as in "mocking hides bugs", it names the practice only to warn of it."""
        return self.terms & _HARMS

    @property
    def is_purpose(self) -> bool:
        """As in "To change the client, ...", which orders nothing yet."""
        return self.text.lstrip().startswith(("to ", "if ", "when ", "before ", "after "))

    @cached_property
    def head(self) -> Terms:
        """Its first content word: what is to be done, or left undone."""
        words = (terms_of(word) & self.terms for word in self.text.split())
        return next(filter(None, words), frozenset())

    @cached_property
    def setting(self) -> Terms:
        """Where or when it holds."""
        setting = _SETTING.search(self.text)
        return terms_of(setting[1]) if setting else frozenset()

    @cached_property
    def amounts(self) -> list[Amount]:
        return list(amounts_in(self.text))


def plain(text: str) -> str:
    return _MARKUP.sub("", text).lower().replace("’", "'")


def clauses_of(text: str) -> list[Clause]:
    """Those of a `plain` sentence, without its reasons.

    "Never push without asking" asserts asking, and denies nothing.
    """
    return [clause for clause in _clauses(text) if clause.terms]


def _clauses(text: str) -> Iterator[Clause]:
    start, denied, is_aside = 0, False, False
    subject, has_ban = "", not text.isascii() or bool(_BAN_CUES.starts(text.encode()))
    for pivot in [*_PIVOT.finditer(text), None]:
        part = text[start : pivot.start() if pivot else None]
        kind = pivot.lastgroup if pivot else None
        if (
            pivot
            and has_ban
            and kind == "negator"
            and _BAN.search(text, max(0, pivot.start() - 4), pivot.end() + 12)
        ):
            continue
        start = pivot.end() if pivot else start
        if is_aside:
            is_aside = kind != "stop"
            continue
        denied = denied or (has_ban and bool(_BAN.search(part)))
        if kind == "negator" and pivot and _continues(part, pivot[0]):
            subject, denied = part, True
            continue
        if kind == "without":
            if not denied:
                yield Clause(part, False)
            subject, denied = f" for {part}", not denied
            continue
        yield Clause(f"{_BAN.sub(' ', part) if has_ban else part} {subject}", denied)
        subject, denied, is_aside = "", kind == "negator", kind == "aside"


def _continues(before: str, negator: str) -> bool:
    """Whether the words before a negator are its subject, as in "tests must not sleep"."""
    if negator.endswith("n't") or negator in ("cannot", "no longer", "never"):
        return True
    return negator == "not" and bool(_AUXILIARY.search(before[-12:]))
