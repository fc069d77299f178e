"""The words around a date or a path, which tell what it is doing there."""

import re
from functools import cached_property

from memclean.language.splitting import BLOCK_START, PART_END, SENTENCE_END
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, HASHES
from memclean.text.wording import clipped

MOST_MENTIONS = 500
"""Of one kind in one note: any more are not weighed."""
# Looking no further than this keeps the work linear in a line's length.
_REACH = 240
# A table cell ends one too, and so does a line above a gap, a new block or a label.
_SENTENCE_END = lazy_regex(
    rf"{SENTENCE_END.pattern}|\||\n(?:[ \t]*+(?=\n|$)"
    rf"|(?={BLOCK_START.pattern}|[ \t]*+(?:\*\*|---|[A-Z][\w ]{{0,20}}:)))"
)
_CLAUSE_END = lazy_regex(rf"{PART_END.pattern}|,(?=\s(?:but|and|so|which|then|because)\b)")
_OPEN_QUOTE = lazy_regex(r"""(?:“[^”]*|「[^」]*|(?<![\w"])"(?=\S)[^"]*|(?<![\w'])'\w[^']*)\Z""")
_LEAD_IN_REACH = 3_000
_LISTED = lazy_regex(rf"[ \t>]|{BULLET.pattern}")
_HEADING = lazy_regex(rf"^(?:{HASHES.pattern}.*|---)\n", re.MULTILINE)
_GENERAL = lazy_regex(
    r"\b(?:if|when|whenever|unless|whether|otherwise|suppose|imagine|would|could|might|you|your"
    r"|every|each|always|never|usually|daily|nightly|weekly|monthly|cron|someone|anyone"
    r"|e\.g|examples?|samples?|fixtures?|defaults?|test data|such as"
    r"|like|instead of|rather than|says?|words?|phrases?)\b|'d\b|[?→]|->",
    re.IGNORECASE,
)
_SAMPLE = lazy_regex(
    r"\b(?:examples?|e\.g|samples?|templates?|formats?|bad|good|wrong|avoid)\b[^\n.]{0,40}:"
    r"|^#.*\b(?:examples?|samples?|templates?)\b|[❌✗✘]",
    re.IGNORECASE | re.MULTILINE,
)
_SAMPLE_REACH = 400
_MARKER = lazy_regex(rf"\A[\s_]*+(?:{BULLET.pattern}|{HASHES.pattern}|\[ \]\s+)*+")


class Mention:
    """A span of `text`, read within its sentence."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.start, self.end = text, start, end

    @property
    def words(self) -> str:
        return " ".join(self.text[self.start : self.end].split())

    @cached_property
    def sentence_before(self) -> str:
        window = self._window
        if "#" in window or "---" in window:
            window = _HEADING.split(window)[-1]
        # The added character keeps a line break just before the span from looking like a gap.
        return _SENTENCE_END.split(window + "_")[-1][:-1]

    @cached_property
    def sentence_after(self) -> str:
        after = _SENTENCE_END.split(self.text[self.end : self.end + _REACH], maxsplit=1)[0]
        return after.partition("\n")[0] if HASHES.match(self.line_before) else after

    @cached_property
    def before(self) -> str:
        """The clause up to the span, without emphasis marks, and with single spaces."""
        return _plain(_CLAUSE_END.split(self.sentence_before)[-1])

    @cached_property
    def after(self) -> str:
        return _plain(_CLAUSE_END.split(self.sentence_after, maxsplit=1)[0])

    @property
    def line_before(self) -> str:
        return self._window.rpartition("\n")[2]

    @property
    def sentence(self) -> str:
        return self.sentence_before + self.text[self.start : self.end] + self.sentence_after

    @property
    def is_quoted(self) -> bool:
        paragraph = self._window.rpartition("\n\n")[2] + self.text[self.start]
        return self.line_before.lstrip().startswith(">") or bool(_OPEN_QUOTE.search(paragraph))

    @cached_property
    def lead_in(self) -> str:
        """The line that ends in a colon and opens the paragraph or list that it stands in."""
        above = self.text[max(0, self.start - _LEAD_IN_REACH) : self.start]
        is_past_gap = False
        for line in reversed(_HEADING.split(above)[-1].split("\n")[:-1]):
            if line.rstrip("*_ ").endswith((":", "：")):
                return line
            if is_past_gap and line.strip() and not _LISTED.match(line):
                break
            is_past_gap = is_past_gap or not line.strip()
        return ""

    @property
    def is_struck_out(self) -> bool:
        """Whether it is crossed out, or in a ticked task."""
        return self.line_before.count("~~") % 2 == 1 or "[x]" in self.line_before[:12].lower()

    @property
    def is_in_name(self) -> bool:
        """Whether it is part of a file name, an identifier or a URL."""
        left = self._window[-60:].rpartition(" ")[2].rpartition("\n")[2]
        right = self.text[self.end : self.end + 2]
        joined = re.search(r"\w[-_/.=]\Z|[/$@#{<\\]\Z|://|\[\[", left)
        return bool(joined or re.match(r"[-_/.(][^\W\d]", right))

    def excerpt(self, text: str) -> str:
        """Its sentence as `text` has it: a text with the same offsets, and nothing blanked."""
        lead = min(len(self.sentence_before), 120)
        words = clipped(text[self.start - lead : self.end + len(self.sentence_after)], 240)
        return words if lead == len(self.sentence_before) else f"…{words}"

    @cached_property
    def _window(self) -> str:
        return self.text[max(0, self.start - _REACH) : self.start]


def lowered(text: str) -> str:
    """The text with its ASCII letters in lower case, so with the same offsets."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def _plain(words: str) -> str:
    return " ".join(f"<{words}>".replace("*", "").replace("’", "'").split())[1:-1]


def is_asserted(mention: Mention) -> bool:
    """Whether it tells of one occasion: it is no name, quote, question, routine or example."""
    if mention.is_in_name or mention.is_quoted or mention.is_struck_out:
        return False
    above = mention.text[max(0, mention.start - _SAMPLE_REACH) : mention.start]
    return not (_GENERAL.search(mention.sentence + _ending_of(mention)) or _SAMPLE.search(above))


def _ending_of(mention: Mention) -> str:
    """The character that ends its sentence."""
    at = mention.end + len(mention.sentence_after)
    return mention.text[at : at + 1]


def clause_before(mention: Mention) -> str:
    """A mention's clause up to it, in lower case, without a list mark or opening conjunction."""
    return re.sub(r"\A(?:and|but|so|because) ", "", _MARKER.sub("", mention.before.lower()))
