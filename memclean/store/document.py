"""One file of a store, parsed on demand."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from memclean.model.snapshot import StoreFile
from memclean.text.encoding import Decoded, decode
from memclean.text.file_names import is_markdown
from memclean.text.frontmatter.header import Field, Header, as_word, read_header
from memclean.text.markdown.links import Link, find_links
from memclean.text.markdown.spans import Heading, Parsed, Span, blanked, block_spans, parse
from memclean.text.quotable import quotable, secrets_in
from memclean.text.secrets import Secret, find_secrets, masked

T = TypeVar("T")


class Document:
    """One file of a store.

    `source`, `text` and `prose` have the same length, so an offset holds in all three.
    """

    def __init__(self, path: str, file: StoreFile) -> None:
        self.path = path
        self.file = file
        self.folder, _, self.name = path.rpartition("/")
        self.is_markdown = is_markdown(self.name)
        self.stem = self.name[:-3] if self.is_markdown else self.name
        self._derived: dict[Callable[..., Any], Any] = {}

    def derived(self, compute: Callable[["Document"], T]) -> T:
        """`compute(self)`, remembered for as long as the file stays the same."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.file.data)

    @property
    def source(self) -> str:
        """The text with its secrets: for splicing and for the editor, never for showing."""
        return self.decoded.text

    @cached_property
    def secrets(self) -> list[Secret]:
        return secrets_in(self.decoded)

    @cached_property
    def secrets_in_path(self) -> list[Secret]:
        return find_secrets(self.path)

    @cached_property
    def text(self) -> str:
        """The text that is safe to quote, with secrets and misread lines masked."""
        return quotable(self.decoded, self.secrets)

    @cached_property
    def header(self) -> Header | None:
        return read_header(self.text)

    @property
    def body_start(self) -> int:
        return self.header.body_start if self.header else 0

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    @cached_property
    def _parsed(self) -> Parsed:
        return parse(self.text, self.body_start)

    @property
    def code_spans(self) -> list[Span]:
        """Blocks of code, inline code and comments, in order."""
        return self._parsed.code_spans

    @cached_property
    def prose(self) -> str:
        """`text` with frontmatter, code and comments blanked."""
        return blanked(self.text, [Span("header", 0, self.body_start), *self.code_spans])

    @property
    def without_blocks(self) -> str:
        """`text` with blocks of code and comments blanked. Inline code stays."""
        return blanked(self.text, block_spans(self.code_spans))

    @cached_property
    def links(self) -> list[Link]:
        return find_links(self.text, self.prose)

    @property
    def headings(self) -> list[Heading]:
        return self._parsed.headings

    def header_field(self, key: str) -> Field | None:
        """A frontmatter field with its place in the text."""
        return self.header.field(key) if self.header else None

    def field(self, key: str) -> str:
        """A frontmatter value, flat or under `metadata:`, by its lower-case key; else ""."""
        return self.header.value(key) if self.header else ""

    @cached_property
    def type(self) -> str:
        return as_word(self.field("type"))

    @property
    def is_feedback(self) -> bool:
        return self.type == "feedback" if self.type else self.name.lower().startswith("feedback")

    @cached_property
    def masked_stem(self) -> str:
        """`stem` with secrets masked. Reworded as a title, a token could no longer be told."""
        return masked(self.stem)

    @cached_property
    def title(self) -> str:
        return self.field("name") or next((h.title for h in self.headings), self.masked_stem)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

    def line_at(self, offset: int) -> int:
        """The number of the line at an offset, counted from 1."""
        return bisect_right(self.line_starts, offset)
