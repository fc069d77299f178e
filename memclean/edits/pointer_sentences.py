"""Sentences that only send the reader on, such as "Related: [[a]], [[b]]."."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from memclean.edits.links import out_of_list, with_ticks
from memclean.store.document import Document
from memclean.store.entries import is_separator, pointers_of, runs_of
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import LIST_MARK
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice

_LONGEST_OPENING = 40
_OPENING = lazy_regex(
    rf"(?:(?<=[.!?])[ \n]|(?<=。)|(?<=\n)(?P<line>(?:[ \t]*{LIST_MARK} )?))"
    r"[*_]*+(?:Related|See(?:\s+[Aa]lso)?|Voir(?:\s+aussi)?|Siehe(?:\s+auch)?|Véase(?:\s+también)?"
    r"|Pairs\s+with|Cf\.|关联|相关|関連|관련)(?: (?=:))?[*_:：]*+\s*+\Z"
)
# Without a full stop, the next line of a paragraph may go on with the sentence.
_ENDING = lazy_regex(rf"[.。](?=\s|\Z)|(?=[ \t]*+(?:\Z|\n(?:\Z|\n|[ \t]*+(?:#|{LIST_MARK}))))")
# Not after a comma: "If it fails, see a.md" has nothing to say without its pointer.
_CLAUSE_OPENING = lazy_regex(
    r"(?<=\S)(?:(?P<bracket>\s++\()|;\s++|(?:\s++[—–]| --?)\s++)"
    r"(?i:see(?:\s+also)?|cf\.?|voir(?:\s+aussi)?|siehe(?:\s+auch)?|véase|related(?=:)):?\s++\Z"
)
_CLAUSE_ENDING = lazy_regex(rf"(?=[;)])|{_ENDING.pattern}")


class PointerSentence(NamedTuple):
    start: int
    end: int
    links: tuple[Link, ...]
    fills_its_lines: bool

    def without(self, source: Document, links: Collection[Link]) -> Iterator[Splice]:
        """The splices that take these links out, and with the last of them the sentence."""
        if any(link not in links for link in self.links):
            yield from out_of_list(source, self.links, links)
        else:
            yield Splice(self.start, min(self.end + self.fills_its_lines, len(source.text)))


def pointer_sentences(document: Document) -> dict[Link, PointerSentence]:
    """The sentence of each link that stands in one."""
    return document.derived(_sentences)


def _sentences(document: Document) -> dict[Link, PointerSentence]:
    text, found = document.text, dict[Link, PointerSentence]()
    for run in runs_of(pointers_of(document), text, _joins):
        start, end = with_ticks(document, run[0])[0], with_ticks(document, run[-1])[1]
        if sentence := sentence_around(document, start, end, tuple(run)):
            found |= dict.fromkeys(run, sentence)
    return found


def sentence_around(
    document: Document, start: int, end: int, links: tuple[Link, ...]
) -> PointerSentence | None:
    """The sentence that has only "See" or the like before this list of links, and nothing after."""
    text = document.text
    opening = _OPENING.search(text, max(0, start - _LONGEST_OPENING), start)
    if not (opening and (ending := _ENDING.match(text, end))):
        return None
    opens_line = opening["line"] is not None
    ends_line = text[ending.end() : ending.end() + 1] in ("", "\n")
    start, end = opening.start(), ending.end()
    if not ends_line and (opens_line or text[start] == "\n"):
        # The next sentence moves up to the start of the line.
        start, end = opening.end("line") if opens_line else start + 1, end + 1
    return PointerSentence(start, end, links, opens_line and ends_line)


def clause_around(
    document: Document, start: int, end: int, links: tuple[Link, ...]
) -> PointerSentence | None:
    """The "(see …)" or "; see …" around this list of links, if its sentence is whole without it."""
    text = document.text
    opening = _CLAUSE_OPENING.search(text, max(0, start - _LONGEST_OPENING), start)
    if not opening or "\n\n" in opening[0]:
        return None
    if opening["bracket"]:
        closing = next((one for one in (")", ".)") if text.startswith(one, end)), None)
        return (
            PointerSentence(opening.start(), end + len(closing), links, False) if closing else None
        )
    if not _CLAUSE_ENDING.match(text, end):
        return None
    return PointerSentence(opening.start(), end, links, False)


def opens_with_pointer(before: str) -> bool:
    """Whether the text before a passage's first link is only "Related:" or the like."""
    return bool(_OPENING.match("\n" + before.rstrip("`"), 1))


def _joins(gap: str) -> bool:
    """Whether the text between two pointers is a separator, which may wrap."""
    is_in_line = gap.count("\n") < 2 and "|" not in gap
    return bool(gap.strip("`* \n")) and is_in_line and is_separator(gap)
