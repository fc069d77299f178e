"""Tell whether the sentence around some words asserts something about one occasion."""

import re

from memclean.language.mention import Mention

_GENERAL = re.compile(
    r"\b(?:if|when|whenever|unless|whether|otherwise|suppose|imagine|would|could|might|you|your"
    r"|every|each|always|never|usually|daily|nightly|weekly|monthly|cron|someone|anyone"
    r"|e\.g|examples?|samples?|fixtures?|defaults?|test data|such as"
    r"|like|instead of|rather than|says?|words?|phrases?)\b|'d\b|[?→]|->",
    re.IGNORECASE,
)
_SAMPLE = re.compile(
    r"\b(?:examples?|e\.g|samples?|templates?|formats?|bad|good|wrong|avoid)\b[^\n.]{0,40}:"
    r"|^#.*\b(?:examples?|samples?|templates?)\b|[❌✗✘]",
    re.IGNORECASE | re.MULTILINE,
)
_SAMPLE_REACH = 400
_MARKER = re.compile(r"\A[\s_]*+(?:(?:[-+#]++|\d+[.)]|\[ \])\s+)*+")


def is_asserted(mention: Mention) -> bool:
    """It is no name, quote, question, condition, routine or example, and is not crossed out."""
    if mention.is_in_name or mention.is_quoted or mention.is_struck_out:
        return False
    above = mention.text[max(0, mention.start - _SAMPLE_REACH) : mention.start]
    return not (_GENERAL.search(mention.sentence + _ending_of(mention)) or _SAMPLE.search(above))


def _ending_of(mention: Mention) -> str:
    """The character that ends its sentence."""
    at = mention.end + len(mention.sentence_after)
    return mention.text[at : at + 1]


def clause_before(mention: Mention) -> str:
    """Its clause up to it, in lower case, without a list marker or an opening conjunction."""
    return re.sub(r"\A(?:and|but|so|because) ", "", _MARKER.sub("", mention.before.lower()))
