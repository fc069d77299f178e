"""Cut a note into the parts that a person can take or leave, and put chosen parts together."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from memclean.edits.pointer_sentences import opens_with_pointer
from memclean.language.splitting import BLOCK_START
from memclean.language.terms import Terms, terms_of
from memclean.rules.duplicates.fixes.merged_text import rebased_links
from memclean.rules.duplicates.fixes.sections import asides_start, sections_in
from memclean.store.document import Document
from memclean.store.entries import pointers_of
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, FENCES, HASHES
from memclean.text.splice import Splice, spliced

_USUAL_ORDER = ("", "why", "how to apply")
_LINE_START = lazy_regex(r"\n+(?=\S)")
_PLAIN_WORD = lazy_regex(r"[*_]{0,2}(?P<word>[^\W\d_]++)(?:['’-][^\W\d_]++)*+[*_]{0,2}[,:;]?\s")
_NUMBER = lazy_regex(r"\d{1,9}(?=[.)][ \t])")
STEP = r"\b((?:step|étape|schritt|paso) )(\d{1,9})\b(?![.,]\d)"
_STEP = lazy_regex(f"(?i){STEP}")


class Part(NamedTuple):
    """A paragraph, an item of a list, a table or a block of code."""

    note: Document
    section: str
    """The name of its section, in lower case. The opening has none."""
    label_start: int
    """Where its section's heading or label starts."""
    start: int
    end: int
    is_first: bool
    """It is the first of its section, so the label ends where it starts."""
    is_aside: bool
    """It closes its section: a "Related:" list, or a paragraph with a bold opening of its own."""
    remark: str = ""
    """What its section's label says besides Why or How to apply."""

    @property
    def text(self) -> str:
        """The part's text, with secrets masked."""
        return self.note.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.note.line_at(self.start)


def parts_of(note: Document) -> list[Part]:
    return note.derived(_parts)


def _parts(note: Document) -> list[Part]:
    return [part for part in note.derived(_outline) if part.start < part.end]


def _outline(note: Document) -> list[Part]:
    """The parts, and an empty one for each label that has no text before the next label."""
    parts: list[Part] = []
    at = note.body_start
    for section in sections_in(note.body):
        label_start = at = note.text.index(section.label.rstrip(), at)
        at += len(section.label.rstrip())
        spans: list[tuple[int, int]] = []
        for passage in section.passages:
            start = note.text.index(passage, at)
            at = start + len(passage)
            spans += _items(note, start, at)
        if section.name and not spans:
            parts.append(Part(note, section.name, label_start, at, at, True, False, section.remark))
        if spans and not section.label:
            label_start = spans[0][0]
        asides = asides_start([note.text[start:end] for start, end in spans])
        while asides > 1 and only_points(note, *spans[asides - 1]):
            asides -= 1
        parts += (
            Part(
                note,
                section.name,
                label_start,
                *span,
                number == 0,
                number >= asides,
                section.remark,
            )
            for number, span in enumerate(spans)
        )
    return parts


def only_points(note: Document, start: int, end: int) -> bool:
    """Whether this passage opens with "Related:" or the like, and a link."""
    first = next((link for link in pointers_of(note) if start <= link.start < end), None)
    return first is not None and opens_with_pointer(note.text[start : first.start])


def _items(note: Document, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a passage before each unindented bullet that is not in code."""
    for gap in _LINE_START.finditer(note.text, start, end):
        if BULLET.match(note.text, gap.end()) and not note.prose[gap.end()].isspace():
            yield start, gap.start()
            start = gap.end()
    yield start, end


def assembled(note: Document, chosen: Collection[Part], offered: Sequence[Part] = ()) -> str:
    """Return the note's source with only its chosen parts, and the chosen ones of other notes.

    Each of those joins the section of its own name, so that one Why and one How to apply remain.
    """
    sections = [list(parts) for _, parts in groupby(parts_of(note), lambda p: p.label_start)]
    incoming: dict[str, list[Part]] = {}
    for part in offered:
        if part in chosen:
            incoming.setdefault(part.section, []).append(_with_title(part, note))
    # Of several sections with one name, the first without a remark takes what comes in.
    firsts = sorted((parts[0] for parts in sections), key=lambda part: bool(part.remark))
    homes = {first.section: first for first in reversed(firsts)}
    splices = []
    for parts in sections:
        wanted = [part for part in parts if part in chosen]
        if parts[0] is homes[parts[0].section]:
            wanted += incoming.pop(parts[0].section, [])
        wanted.sort(key=_place)
        if wanted != parts:
            splices.append(_section_with(note, parts, wanted))
    for name, parts in sorted(incoming.items(), key=lambda item: _rank(item[0])):
        splices.append(_new_section(note, name, parts))
    text = spliced(note.source, splices)
    return text.rstrip() + "\n" if splices else text


def _with_title(part: Part, home: Document) -> Part:
    """An opening keeps its note's title as a lead-in, if that says what `home` does not."""
    hashes = None if part.section else HASHES.match(part.note.text, part.label_start)
    title = part.note.source[hashes.end() : part.start].partition("\n")[0] if hashes else ""
    is_new = not terms_of(title) <= home.derived(_terms)
    return part._replace(remark=title.replace("**", "").strip(" #:")) if is_new else part


def _terms(note: Document) -> Terms:
    return terms_of(note.text)


def _section_with(note: Document, old: list[Part], new: list[Part]) -> Splice:
    if new:
        label = note.source[old[0].label_start : old[0].start]
        return Splice(old[0].label_start, old[-1].end, _under(label, old[0], new, note))
    # The opening keeps its title.
    start = old[0].label_start if old[0].section else old[0].start
    rest = note.source[old[-1].end :]
    return Splice(start, len(note.source) - len(rest.lstrip("\n")))


def _new_section(note: Document, name: str, parts: list[Part]) -> Splice:
    """Place parts whose section has no text in the note. Its label may stand above subheadings."""
    own = note.derived(_outline)
    if bare := next((part for part in own if part.section == name and not part.remark), None):
        label = note.source[bare.label_start : bare.end]
        label += "\n\n" if HASHES.match(label) else "\n"
        text = _under(label, bare, sorted(parts, key=_place), note)
        gap = "" if note.source.startswith("\n\n", bare.end) else "\n"
        return Splice(bare.label_start, bare.end, text + gap)
    first = next(p for p in parts_of(parts[0].note) if p.label_start == parts[0].label_start)
    label = first.note.source[first.label_start : first.start] if name else ""
    text = _under(label, first, sorted(parts, key=_place), note)
    later = (part for part in own if _rank(part.section) > _rank(name))
    if following := next(later, None):
        return Splice(following.label_start, following.label_start, f"{text}\n\n")
    gap = "\n" * (2 - min(2, len(note.source) - len(note.source.rstrip("\n"))))
    return Splice(len(note.source), len(note.source), f"{gap}{text}\n")


def _place(part: Part) -> tuple[bool, bool]:
    """What a remark or a bold opening limits comes last, so that nothing else falls under it."""
    return part.is_aside, bool(part.remark)


def _section_of(part: Part) -> tuple[Document, int]:
    return part.note, part.label_start


def _under(label: str, first: Part, parts: list[Part], home: Document) -> str:
    """The parts under the label of `first`. Where sections meet, each remark leads its own in."""
    is_one = all((_section_of(p), p.remark) == (_section_of(first), first.remark) for p in parts)
    if is_one or not any(part.remark for part in (first, *parts)):
        return _labelled(label, _joined(parts, home))
    if first.remark:
        name, hashes = first.section.capitalize(), HASHES.match(label)
        label = f"{hashes[0]}{name}\n\n" if hashes else f"**{name}:** "
    texts = []
    for _, run in groupby(parts, lambda part: part.remark and _section_of(part)):
        some = list(run)
        text, remark = _joined(some, home), some[0].remark
        colon = "" if remark.endswith((".", "!", "?")) else ":"
        lead_in = f"**{remark[:1].upper()}{remark[1:]}{colon}** "
        texts.append(_labelled(lead_in, text) if remark else text)
    return _labelled(label, "\n\n".join(texts))


def _rank(section: str) -> int:
    return _USUAL_ORDER.index(section) if section in _USUAL_ORDER else len(_USUAL_ORDER)


def _labelled(label: str, text: str) -> str:
    """A list, a table or code cannot start on its label's line."""
    starts_block = BLOCK_START.match(text) or text.startswith(FENCES)
    return f"{label.rstrip()}\n{text}" if starts_block and label[-1:] == " " else label + text


def _joined(parts: list[Part], home: Document) -> str:
    text, *rest = _numbered_on(parts, [_source(part, home) for part in parts])
    for (before, part), source in zip(pairwise(parts), rest, strict=True):
        gap = part.note.source[before.end : part.start] if before.note is part.note else ""
        if not gap.isspace():
            gap = "\n" if BULLET.match(before.text) and BULLET.match(part.text) else "\n\n"
        text += gap + (_as_paragraph(part, source) if part.is_first and part.section else source)
    return text


def _as_paragraph(part: Part, source: str) -> str:
    """Give a capital to what ran on from its label. A command of the note keeps its case."""
    first, note = _PLAIN_WORD.match(source), part.note
    if not first or not first["word"].islower():
        return source
    code = (note.text[span.start : span.end].strip("`").split() for span in note.code_spans)
    if any(words[:1] == [first[0].strip("*_,:; \n")] for words in code):
        return source
    at = first.start("word")
    return source[:at] + source[at].upper() + source[at + 1 :]


def _numbered_on(parts: list[Part], sources: list[str]) -> Iterator[str]:
    """Where one note's numbered items follow another's, they go on counting."""
    last: int | None = None
    runs = groupby(zip(parts, sources, strict=True), lambda p: (p[0].note, not _NUMBER.match(p[1])))
    for _, run in runs:
        texts = [source for _, source in run]
        old = [int(found[0]) for found in map(_NUMBER.match, texts) if found]
        new = old if last is None else list(range(last + 1, last + 1 + len(old)))
        if new != old:
            steps = dict(zip(old, new, strict=True))
            texts = [_renumbered(*item, steps) for item in zip(texts, new, strict=True)]
        yield from texts
        last = new[-1] if new else None


def _renumbered(item: str, number: int, steps: dict[int, int]) -> str:
    """Its further lines stay under its text, and "step 2" still means the same step."""
    text = _NUMBER.sub(str(number), item, 1)
    text = text.replace("\n ", "\n " + " " * (len(text) - len(item)))
    return _STEP.sub(lambda step: f"{step[1]}{steps.get(int(step[2]), step[2])}", text)


def _source(part: Part, home: Document) -> str:
    """The part as written, with its relative links working from `home`."""
    inside = (s for s in rebased_links(part.note, home.path) if part.start <= s.start < part.end)
    shifted = (s._replace(start=s.start - part.start, end=s.end - part.start) for s in inside)
    return spliced(part.note.source[part.start : part.end], shifted)
