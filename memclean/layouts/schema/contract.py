"""Read a store's own schema.md, and compare it with the built-in schema."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec import Struct, field

from memclean.layouts.schema.facts import SchemaFacts
from memclean.layouts.schema.page_types import DECAY_DAYS, PAGE_TYPES, kind_of, type_of
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.sections import sections_of
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables
from memclean.text.markdown.blocks import HASHES
from memclean.text.wording import counted, listed

_IDENTITY_KEYS = {"source_key", "identities"}
_KEY_LINE = lazy_regex(r"^(\w++):(.*)", re.MULTILINE)
_WORD = lazy_regex(r"[a-z_]+")
_WINDOW = lazy_regex(rf"\b({'|'.join(DECAY_DAYS)})\b")
_DAYS = lazy_regex(
    r"[^\d.;]{0,40}+(\d{1,4}+)(?:( ?week)|[ -]?d(?:ays?)?\b|[\s*`]*+(?:[,.;|)-](?!\d)|and\b|$))"
)


class Contract(Struct, frozen=True):
    """What a schema.md states. Where it is silent, the built-in schema holds."""

    source: str = ""
    """The file's path; empty if there is none."""
    keys: Mapping[str, list[str]] = field(default_factory=dict)
    windows: Mapping[str, int] = field(default_factory=dict)

    def required(self, page: Document) -> list[str]:
        """Return the built-in keys that it asks for too. One of its own may be a mere example."""
        built_in = type_of(page).required
        return [key for key in built_in if key in self.keys.get(kind_of(page.path), built_in)]

    def window(self, decay: str) -> int:
        """Return the days for which a page of this decay stays fresh."""
        return self.windows.get(decay, DECAY_DAYS[decay])

    def differences(self) -> list[str]:
        """One sentence for each page type whose required keys differ, and each window that does."""
        if self.source and not self.keys and not self.windows:
            return ["It states no keys or decay windows in a form that memclean can read"]
        return [
            *(text for kind, some in self.keys.items() for text in _key_differences(kind, some)),
            *(
                f"A {name} page lasts {counted(days, 'day')} there, and {DECAY_DAYS[name]} here"
                for name, days in self.windows.items()
                if days != DECAY_DAYS[name]
            ),
        ]


def contract_of(store: Store) -> Contract:
    """Read the schema.md in the store, or else the one in the agent's home folder."""
    for document in store.having(Role.OTHER):
        if document.path.lower() == "schema.md":
            return read_contract(document.path, document.text)
    facts = store.evidence.layout
    if isinstance(facts, SchemaFacts) and facts.schema is not None:
        return read_contract(facts.schema_path, facts.schema)
    return Contract()


def read_contract(source: str, text: str) -> Contract:
    document = Document("schema.md", StoreFile(text.encode("utf-8", "replace")))
    keys = {**dict(_keys_in_tables(document)), **dict(_keys_in_templates(document))}
    return Contract(source, keys, dict(_windows(document)))


def _key_differences(kind: str, keys: list[str]) -> Iterator[str]:
    known = PAGE_TYPES[kind].required if kind in PAGE_TYPES else ()
    if more := [key for key in keys if key not in known and key not in _IDENTITY_KEYS]:
        yield f"It also requires {listed(more, 6)} on {kind} pages"
    if fewer := [key for key in known if key not in keys]:
        yield f"It does not require {listed(fewer, 6)} on {kind} pages"


def _keys_in_templates(document: Document) -> Iterator[tuple[str, list[str]]]:
    """Read each page type that is a heading with a frontmatter template beneath it."""
    sections = sections_of(document)
    fences = [span for span in document.code_spans if span.kind == "fence"]
    ends = [*(section.start for section in sections[1:]), len(document.text)]
    for section, end in zip(sections, ends, strict=False):
        folder = re.search(r"`(\w+)/", section.title)
        named = (word for word in _WORD.findall(section.title) if word in PAGE_TYPES)
        kind = folder[1] if folder else next(named, None)
        blocks = (document.text[f.start : f.end] for f in fences if section.start < f.start < end)
        lines = next(filter(None, map(_KEY_LINE.findall, blocks)), None)
        if kind and lines:
            yield kind, [key for key, rest in lines if "optional" not in rest.lower()]


def _keys_in_tables(document: Document) -> Iterator[tuple[str, list[str]]]:
    """Read each page type that is a row in a table with a column of required keys."""
    column = None
    for line in document.body.lower().split("\n"):
        cells = tables.cell_texts(line) if tables.ROW.match(line) else []
        if not cells or column is None:
            column = next((at for at, cell in enumerate(cells) if "required" in cell), None)
        elif column < len(cells) and (kind := _WORD.search(cells[0])) and kind[0] in PAGE_TYPES:
            keys = re.split("[;(]", cells[column])[0]
            yield kind[0], [key for key in _WORD.findall(keys) if key != "and"]


def _windows(document: Document) -> Iterator[tuple[str, int]]:
    """Read each window's name and days, from a paragraph or a section about decay."""
    heading = ""
    for paragraph in document.body.lower().split("\n\n"):
        if HASHES.match(paragraph):
            heading = paragraph.partition("\n")[0]
        if "decay" not in heading + paragraph or "updated:" in paragraph:
            continue
        names = list(_WINDOW.finditer(paragraph))
        limits = pairwise([*(name.start() for name in names), len(paragraph)])
        for name, (_, end) in zip(names, limits, strict=True):
            if days := _DAYS.match(paragraph[name.end() : end].replace("\n", " ")):
                yield name[1], int(days[1]) * (7 if days[2] else 1)
