"""Pick the sentences that can be read on their own."""

import re
from collections.abc import Iterable, Iterator

from memclean.language.sentences import Sentence
from memclean.language.similarity.words import NOT, plain_words
from memclean.text.lazy_regex import lazy_regex

_BANS = lazy_regex(
    r"forbid|prohibit|\bbann|disallow|don['’]?ts|anti-?pattern|mistake|pitfall|\bwrong|\bbad\b"
    r"|deprecated|outdated|obsolete|superseded|example|[❌✗🚫⛔]",
    re.IGNORECASE,
)


def stand_alone(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, bool]]:
    """Each sentence that is no heading, and whether it means the same out of its context.

    Code, quotations, reasons and lead-ins do not. Nor does a list after a lead-in, or what stands
    under a heading such as "Never", unless it says "always" or "never" itself.
    """
    is_banned = is_led_in = False
    for sentence in sentences:
        text = sentence.text.strip("*_ ")
        if sentence.is_heading:
            is_banned, is_led_in = _bans(text), False
            continue
        is_lead_in = text.endswith((":", "："))
        if not sentence.is_item:
            is_led_in = is_lead_in or (sentence.text.endswith("**") and _bans(text))
        is_aside = sentence.is_code or sentence.is_quote or sentence.is_reason or is_lead_in
        is_aside = is_aside or text.startswith(('"', "“", "~~")) or text.endswith(("?", "？"))
        is_governed = is_led_in or (is_banned and not _is_outright(text))
        yield sentence, not (is_aside or is_governed)
        is_led_in = is_led_in or is_lead_in


def _bans(heading: str) -> bool:
    return NOT in plain_words(heading) or bool(_BANS.search(heading))


def _is_outright(text: str) -> bool:
    return NOT in plain_words(text) or "always" in text.casefold()
