"""What is worked out once for each note."""

import re
from array import array
from hashlib import blake2b
from zlib import crc32

from memclean.model.cached import cached_property
from memclean.store.document import Document
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.account import Account
from memclean.text.similarity.sentences import Sentence, sentences_of
from memclean.text.similarity.terms import Terms, Vector, terms_of, vector_of

_FEWEST_TELLING_BYTES = 8
_LEAD = lazy_pattern(r"^[ \t]*+[^#\s].{0,300}", re.MULTILINE)


class Profile:
    """Every note has `terms` and `line_ids`, so they are packed. The rest is for the few."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.description = document.field("description")
        self.headline = f"{document.field('name') or document.stem}\n{self.description}"
        # From the source: two notes that differ only in a masked secret are not the same.
        source = document.source[document.body_start :].encode("utf-8", "replace")
        lines = list(filter(None, map(bytes.strip, source.split(b"\n"))))
        self.line_ids = array("I", set(map(crc32, lines)))
        said = b"\n".join(lines)
        if len(said) < _FEWEST_TELLING_BYTES:
            said += self.description.encode("utf-8", "replace")
        self.fingerprint = blake2b(said, digest_size=16).digest() if said else None
        """Equal for notes with the same body."""
        self._own: tuple[frozenset[int], Vector] | None = None

    @cached_property
    def vector(self) -> Vector:
        return vector_of(f"{self.headline}\n{self.document.body}")

    @property
    def terms(self) -> "array[int]":
        return self.vector.terms

    def own_text(self, boilerplate: frozenset[int]) -> str:
        """The body without the lines that have these ids."""
        document = self.document
        source = document.source[document.body_start :].encode("utf-8", "replace")
        ids = map(crc32, map(bytes.strip, source.split(b"\n")))
        lines = zip(ids, document.body.split("\n"), strict=True)
        return "\n".join([line for line_id, line in lines if line_id not in boilerplate])

    def own_vector(self, boilerplate: frozenset[int]) -> Vector:
        if not boilerplate:
            return self.vector
        if self._own is None or self._own[0] != boilerplate:
            self._own = boilerplate, vector_of(f"{self.headline}\n{self.own_text(boilerplate)}")
        return self._own[1]

    @cached_property
    def gist(self) -> Terms:
        """The terms of its name, description and first line."""
        lead = _LEAD.search(self.document.body)
        return terms_of(f"{self.headline}\n{lead[0] if lead else ''}")

    @cached_property
    def sentences(self) -> list[Sentence]:
        document = self.document
        return sentences_of(document.body, document.text.count("\n", 0, document.body_start) + 1)

    @cached_property
    def account(self) -> Account:
        document, body = self.document, self.sentences
        field = document.header_field("description")
        described = sentences_of(field.value, document.line_at(field.start)) if field else []
        lead = [s for s in body if not s.is_heading and not s.is_reason][:2]
        return Account([*body, *described], [*lead, *described[:1]], terms_of(self.headline))


def profile_of(document: Document) -> Profile:
    return document.derived(Profile)
