"""What a person chooses for a topic, and the one group that carries it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from memclean.edits.entries import remove_entries, replace_entry
from memclean.edits.index.hook_lines import (
    Listing,
    hook_in,
    hook_span,
    is_rewritable,
    rewrite_lines,
)
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_all
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.model.snapshot import StoreFile
from memclean.rules.duplicates.fixes.closest_parts import closest_parts
from memclean.rules.duplicates.fixes.lacking_parts import lacking_parts
from memclean.rules.duplicates.fixes.merge import is_protected, merge_notes
from memclean.rules.duplicates.fixes.note_parts import Part, assembled, parts_of
from memclean.rules.duplicates.nearest import topic_of
from memclean.rules.duplicates.sameness import closeness_of, says_the_same
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of, entry_at
from memclean.store.passages import store_passages
from memclean.store.store import Store
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets import MASK
from memclean.text.wording import counted, listed, named_or_counted

_ARCHIVED = "this note goes to the archive as it is"


@dataclass
class Settlement:
    """Until a note is chosen to stay, every note stays, and loses only what is unticked."""

    store: Store
    topic: Topic
    is_picked: bool = False
    """The person put these notes together, so all join the one that stays, alike or not."""
    stays: str | None = None
    joins: dict[str, bool] = field(default_factory=dict)
    """The notes that the person brought into the merge, or left out of it."""
    close: Sequence[str] = ()
    """The notes that join unless the person leaves them out."""
    archives: frozenset[str] = frozenset()
    """The notes that go to the archive without a merge."""
    flipped: frozenset[Part | Passage] = frozenset()
    """What is taken from the notes that go, and what is unticked elsewhere."""
    words: dict[Passage, str] = field(default_factory=dict)
    """New words for hooks and entries."""
    openings: dict[Passage, str] = field(default_factory=dict)
    """What stands before those words, in the index lines that the person wrote out whole."""
    texts: dict[str, str] = field(default_factory=dict)
    """The notes that the person wrote out, by path."""
    typed: frozenset[str] = frozenset()
    """Those of `words` that the person typed, and did not pick from another line."""

    @property
    def notes(self) -> list[Document]:
        return [self.store.documents[path] for path in self.topic.notes]

    @cached_property
    def closest(self) -> list[Part]:
        """The passages in which the notes come closest to one another."""
        return closest_parts(self.notes)

    @property
    def goes(self) -> list[str]:
        """The notes that are merged into the one that stays."""
        joining = (path for path in self._others if self.joins.get(path, path in self.close))
        return list(joining) if self.stays else []

    @property
    def _others(self) -> list[str]:
        free = (path for path in self.topic.notes if path not in {self.stays, *self.archives})
        return [path for path in free if not is_protected(path)]

    @property
    def next_to_join(self) -> str | None:
        """The note closest to the one that stays, of those that neither join nor were left out."""
        if not (stays := self.stays):
            return None
        free = (path for path in self._others if path not in {*self.goes, *self.joins})
        scores = {path: closeness_of(self.store, stays, path) for path in free}
        return max(filter(scores.get, scores), key=scores.__getitem__, default=None)

    @property
    def hook(self) -> Passage | None:
        """The index line that will list the note that stays."""
        hooks = (hook for path in (self.stays, *self.goes) for hook in self.hooks_of(path or ""))
        return next(hooks, None)

    def hooks_of(self, path: str) -> list[Passage]:
        return [line for line in self.topic.index_lines if path in line.notes]

    def is_ticked(self, item: Part | Passage) -> bool:
        """Whether the agent will still read this."""
        if self._is_archived(item):
            return False
        if isinstance(item, Part):
            return (item.note.path in self.goes) == (item in self.flipped)
        if self.hook and {self.stays, *self.goes}.intersection(item.notes):
            return self.words_of(self.hook) == own_words(self.store, item)
        return item not in self.flipped

    def words_of(self, line: Passage) -> str:
        return self.words.get(line, own_words(self.store, line))

    def choose(self, path: str) -> None:
        """Let this note be the one that stays, or take that back."""
        if len(self.topic.notes) < 2:
            raise Refused("there is no other note to merge it with")
        self.stays = None if path == self.stays else path
        self.archives -= {path}
        self.joins = {other: joins for other, joins in self.joins.items() if other != path}
        others = [other for other in self._others if self.joins.get(other, True)]
        self.close = [o for o in others if self.is_picked or says_the_same(self.store, path, o)]
        self.flipped = frozenset(item for item in self.flipped if not isinstance(item, Part))
        self.flipped |= self._lacking()
        self.texts = {}

    def _lacking(self) -> set[Part]:
        """The passages that the note that stays takes unless the person unticks them."""
        if not self.stays:
            return set()
        return lacking_parts(self.store, self.stays, self.goes, self.closest)

    def set_apart(self, path: str) -> None:
        """Leave this note out of the merge, or bring it back in."""
        if path == self.stays:
            raise Refused("this is the note that stays")
        self.check_stays(path)
        joins = path in self.goes if self.stays else self.joins.get(path, True)
        before = self._lacking()
        self.joins = {**self.joins, path: not joins}
        if not (self.stays or joins):
            # No merge is on the screen yet, so this only takes the leaving out back.
            del self.joins[path]
        self.flipped -= set(parts_of(self.store.documents[path]))
        self._follow(before)

    def bring_closest(self) -> None:
        if not self.stays:
            raise Refused("choose the note that stays first")
        if not (path := self.next_to_join):
            raise Refused("no further note is known to be close")
        self.set_apart(path)

    def _follow(self, before: set[Part]) -> None:
        """Tick and untick only what has changed now that a note has joined the merge or left it."""
        now = self._lacking()
        self.flipped = self.flipped - (before - now) | (now - before)

    def archive(self, path: str) -> None:
        """Send this note to the archive as it is, or take that back."""
        if path == self.stays:
            raise Refused("this is the note that stays")
        if is_protected(path):
            raise Refused(f"the agent loads {path} by name")
        before = self._lacking()
        self.archives ^= {path}
        self._follow(before)
        self.words = {
            line: said for line, said in self.words.items() if not self._is_archived(line)
        }
        self.openings = {line: text for line, text in self.openings.items() if line in self.words}

    def _is_archived(self, item: Part | Passage) -> bool:
        if isinstance(item, Part):
            return item.note.path in self.archives
        return bool(item.notes) and self.archives.issuperset(item.notes)

    def toggle(self, item: Part | Passage) -> None:
        if self._is_archived(item):
            raise Refused(_ARCHIVED)
        if isinstance(item, Part):
            if (self.stays if item.note.path in self.goes else item.note.path) in self.texts:
                raise Refused("you have written this note out, so change it in the editor")
        elif item.kind is PassageKind.HOOK:
            if not self.hook or not {self.stays, *self.goes}.intersection(item.notes):
                raise Refused("a hook stays for as long as its note does")
            self.reword(item, own_words(self.store, item))
            return
        else:
            _check_editable(self.store, item)
        self.flipped ^= {item}

    def reword(self, line: Passage, words: str) -> None:
        if self._is_archived(line):
            raise Refused(_ARCHIVED)
        for one in (line, self.line_for(line)):
            _check_editable(self.store, one)
        self.words = {**self.words, self.line_for(line): words}
        self.typed |= {words} - {own_words(self.store, line)}

    def check_stays(self, path: str) -> None:
        """Raises `Refused` for a note that is archived as it is."""
        if path in self.archives:
            raise Refused(_ARCHIVED)

    def line_for(self, line: Passage) -> Passage:
        """Return the line that takes this one's place: the hooks of merged notes become one."""
        return self.hook if self.hook and set(self.goes).intersection(line.notes) else line

    def listing_of(self, note: Document) -> Listing | None:
        """Return the index line that will list a note, with the text that it has so far."""
        if (hook := self._hook_for(note)) is None:
            return None
        entry = entry_at(self.store.documents[hook.path], hook.start)
        return Listing(entry, self._line_of(hook)) if is_rewritable(entry) else None

    def write(
        self, note: Document, text: str, line: str | None = None, is_line_typed: bool = False
    ) -> None:
        """Take the person's own text for a note, and for the line that `listing_of` gave."""
        self.texts = {**self.texts, note.path: text}
        if line is not None and (hook := self._hook_for(note)) and line != self._line_of(hook):
            entries = entries_of(Document(hook.path, StoreFile(line.encode(errors="replace"))))
            words = hook_in(entries[0]) if entries else line
            words = words if line.endswith(words) else line
            self.openings = {**self.openings, hook: line.removesuffix(words)}
            self.words = {**self.words, hook: words}
            if is_line_typed:
                self.typed |= {words}

    def _hook_for(self, note: Document) -> Passage | None:
        return self.hook if note.path == self.stays else next(iter(self.hooks_of(note.path)), None)

    def _line_of(self, hook: Passage) -> str:
        opening = hook.text.removesuffix(own_words(self.store, hook))
        return self.openings.get(hook, opening) + self.words_of(hook)

    def text_of(self, note: Document) -> str:
        """Return the source that a note will have."""
        going = self.goes if note.path == self.stays else []
        offered = [part for path in going for part in parts_of(self.store.documents[path])]
        chosen = set(filter(self.is_ticked, [*parts_of(note), *offered]))
        return self.texts.get(note.path) or assembled(note, chosen, offered)

    @property
    def files(self) -> set[Document]:
        """The files that the choices rest on."""
        lines = (*self.topic.members, *self.topic.index_lines)
        return {self.store.documents[line.path] for line in lines}

    def carried_to(self, store: Store) -> "Settlement":
        """Return these choices for a store that has changed, as far as their text still stands."""
        now = {_identity(passage): passage for passage in store_passages(store)}
        members = [now[key] for key in map(_identity, self.topic.members) if key in now]
        if len(members) < len(self.topic.members):
            raise Refused("part of this topic was removed meanwhile, and nothing was written")
        lines = {old: now[key] for old in self.topic.passages if (key := _identity(old)) in now}
        parts = {
            (part.note.path, part.text): part
            for path in self.topic.notes
            for part in parts_of(store.documents[path])
        }
        flipped = (
            parts.get((item.note.path, item.text)) if isinstance(item, Part) else lines.get(item)
            for item in self.flipped
        )
        return replace(
            self,
            store=store,
            topic=topic_of(store, members),
            flipped=frozenset(filter(None, flipped)),
            words={lines[line]: words for line, words in self.words.items() if line in lines},
            openings={lines[line]: text for line, text in self.openings.items() if line in lines},
        )

    def offer(self, findings: Sequence[Finding] = (), hook_advice: str = "") -> Offer:
        """Make the group for the choices as they are now."""
        chosen = replace(self)
        steps = [f"merge {listed(self.goes)} into {self.stays}"] if self.goes else [*self._edits()]
        mechanism = "merge" if self.goes else "archive" if self.archives and not steps else "edit"
        if self.archives:
            steps.append(f"archive {named_or_counted(sorted(self.archives), 'note')}")
        title = ", and ".join(filter(None, [", ".join(steps[:-1]), *steps[-1:]]))
        title = title[:1].upper() + title[1:] or "Leave the topic as it is"
        return Offer(
            mechanism, title, tuple(findings), lambda draft, _: chosen._plan(draft, hook_advice)
        )

    def _edits(self) -> Iterator[str]:
        """Say what changes in the files that stay, when nothing is merged."""

        def files(paths: Sequence[str]) -> str:
            return named_or_counted(sorted({*paths}), "file")

        whole = {*self.texts, *self.archives}
        cut = [
            i.note.path for i in self.flipped if isinstance(i, Part) and i.note.path not in whole
        ]
        cut += [item.path for item in self.flipped if isinstance(item, Passage)]
        if cut:
            yield f"remove {counted(len(cut), 'passage')} from {files(cut)}"
        written = (path for path in self.texts if path not in self.archives)
        if edited := [p for p in written if self.texts[p] != self.store.documents[p].source]:
            yield f"edit {files(edited)}"
        lines = (line for line in self.words if line not in self.flipped)
        if reworded := [line.path for line in lines if self._line_of(line) != line.text]:
            yield f"reword {counted(len(reworded), 'line')} of {files(reworded)}"

    def _plan(self, draft: Draft, hook_advice: str) -> None:
        removed = {item for item in self.flipped if isinstance(item, Passage)}
        # From the end, so that the offsets of the lines above stay true.
        for line in sorted({*removed, *self.words}, key=lambda line: -line.start):
            if line in removed:
                remove_entries(draft, [line])
            elif line not in self.openings and self.words[line] != own_words(self.store, line):
                replace_entry(draft, line, with_words(self.store, line, self.words[line]))
        for hook in self.openings:
            rewrite_lines(draft, hook.path, {hook.text: self._line_of(hook)})
        for note in self.notes:
            if note.path in {*self.goes, *self.archives}:
                continue
            text = self.text_of(note)
            if text != note.source and not text[note.body_start :].strip():
                raise Refused(f"nothing of {note.path} is left; archive it instead")
            if note.path == self.stays and self.goes:
                is_typed = self.hook and self.words_of(self.hook) in self.typed
                merge_notes(draft, note.path, self.goes, text, None if is_typed else hook_advice)
            elif text != note.source:
                draft.write(note.path, text)
        if self.archives:
            archive_all(draft, sorted(self.archives))


def _identity(passage: Passage) -> tuple[str, str]:
    """Tell a note by its path, and a line by its text too."""
    return passage.path, "" if passage.kind is PassageKind.NOTE else passage.text


def own_words(store: Store, line: Passage) -> str:
    """Return what an entry says after its bullet, or a hook after its link."""
    return line.text[_words_start(store, line) or 0 :]


def with_words(store: Store, line: Passage, words: str) -> str:
    """Return the source of a hook or an entry with other words in it."""
    if MASK * 4 in words:
        raise Refused("it would copy a masked secret into a new line")
    _check_editable(store, line)
    start = line.start + (_words_start(store, line) or 0)
    return store.documents[line.path].source[line.start : start] + words


def _words_start(store: Store, line: Passage) -> int | None:
    """Find where its words start. In a row of a table they cannot be told from the link."""
    if line.kind is not PassageKind.HOOK:
        return bullet.end() if (bullet := BULLET.match(line.text)) else 0
    span = hook_span(entry_at(store.documents[line.path], line.start))
    return span.start - line.start if span else None


def _check_editable(store: Store, line: Passage) -> None:
    if line.kind is PassageKind.INSTRUCTION:
        raise Refused(f"memclean writes only inside the store, and {line.path} is outside it")
    if _words_start(store, line) is None:
        raise Refused(f"{line.place} has no hook after a dash; the Index tab edits the whole line")
