"""The words that every reader of prose shares: stop words, negations and numbers."""

from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set

_FEWEST_TELLING = 12
_WORD = lazy_regex(r"[^\W\d_]+")
_ENGLISH = """
    a about above actually after again against all almost along already also although always am an
    and another any anything anywhere apply are aren around as at avoid away back be because been
    before being below between both but by can cannot could couldn currently did didn do does doesn
    doing don done dont down during each either else etc even ever every everything few for from
    further get gets getting goes going got had has hasn have haven having he hence her here him
    his how however if in instead into is isn it its itself just keep keeps let like ll make makes
    many may me might more most much must mustn my need needed needs neither never no none nor not
    nothing now of off often on once one only onto or other others otherwise our out over per
    please prefer preferred prefers prior rather re really said same says see shall she should
    shouldn since so some something still such sure than that the their them themselves then there
    these they thing things this those though through thus to too under unless until up upon us use
    used user uses using ve very via want wants was wasn way we well were what whatever when
    whenever where whether which while who whose why will with within without won would yet you your
    feedback project reference md
"""
_OTHER_LANGUAGES = """
    al con de del desde el en es hay la las los para por que se un una como da em os um uma não
    au aux avec ce dans des du est et le les ne pas pour sur une che di il non
    auf aus bei das dem den der die ein eine einen für im ist mit nicht sind und von vor werden
    wurde wurden waren hatte haben damals gestern fue estaba foi estava
    wird zu siempre nunca toujours jamais immer nie niemals sempre
    во все всегда для до за из или как на не нет никогда но от по при то что это
"""
STOP_WORDS = word_set(_ENGLISH + _OTHER_LANGUAGES)
"""Words that carry no subject."""

CHINESE_NEGATION = "不要|不得|不能|不可以|禁止"
NEGATION = lazy_regex(
    r"n['’]t\b|(?<![\w-])(?:not|never|no|dont|avoid|nicht|nie|niemals|keine?n?|nunca|jamais|não|не)"
    rf"(?![\w-])|{CHINESE_NEGATION}|不"
)
"""A word that turns its clause round, in a lower-case text."""

NUMBERS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_ONLY_ENGLISH = word_set(_ENGLISH) - word_set("a also am an as do her in me no per so via was will")
_NEVER_ENGLISH = word_set(_OTHER_LANGUAGES) - word_set("al com con di die em et non os par pour")


def is_english(passage: str, whole_text: str) -> bool:
    """Whether patterns for English can read a passage. A few words may have no small one."""
    words = _WORD.findall(passage.lower())
    if not all(map(str.isascii, words)) or _NEVER_ENGLISH.intersection(words):
        return False
    words = _WORD.findall(whole_text.lower())
    return len(words) < _FEWEST_TELLING or not _ONLY_ENGLISH.isdisjoint(words)
