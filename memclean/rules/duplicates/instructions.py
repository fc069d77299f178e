"""Compare each note's main point with the instructions that the agent loads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple

from memclean.language.sentences import Sentence, quoted, sentences_of
from memclean.language.similarity.words import QUALIFIERS, Words, carries_fact, plain_words, stems
from memclean.language.splitting import BLOCK_START, CLAUSE_END, PART_END, split_clauses
from memclean.language.terms import Terms, terms_of
from memclean.model.finding import Clue
from memclean.model.passage import Compared, PassageKind
from memclean.model.project import Instructions, Project
from memclean.rules.duplicates.line_profile import LineProfile, line_profiles, owner_of
from memclean.rules.duplicates.opposites import frame_of, opposites
from memclean.rules.duplicates.profile import Profile, comparable
from memclean.rules.duplicates.scope import GENERAL, headings_above, limiting_heading, scope_of
from memclean.rules.duplicates.statements import stand_alone
from memclean.store.document import Document
from memclean.store.entries import entries_of, entry_at
from memclean.store.passages import document_of, holds_entries
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped

_MOST_SENTENCES = 3_000
_NEAREST = 8
_MOST_COVERING, _LONGEST_PASSAGE = 3, 1_200
# For so many terms in common, one more may stand in only one of the two sentences.
_TERMS_PER_DIFFERENCE = 3
_CLAUSE_END = lazy_regex(rf"{CLAUSE_END.pattern}|[()]\s")
_PART_END = lazy_regex(rf"{PART_END.pattern}|:[*_]*\s")
_MOST_PARTS = 4
_EXCEPTIONS = frozenset(["unless", "except", "until", "but", "if"])
_SHORTEST_ABBREVIATION = 6
_FEW_NEW_TERMS, _SMALL_NEW_SHARE = 2, 0.2
_SHORT_POINT = 4
_COVERED_ON_DEMAND, _COVERED_IF_SHORT = 0.5, 0.25


Line = tuple[Instructions, Sentence]


class Match(NamedTuple):
    """A note's main point, and the instruction that repeats or contradicts it."""

    note: Profile
    point: Sentence
    file: Instructions
    instruction: Sentence
    difference: str | None = None
    """Set if the two are opposites."""
    holds_more: bool = False
    """The note says much that does not stand with the instruction."""
    is_loaded: bool = True
    """The instruction loads in every conversation, unlike a skill."""
    is_loose: bool = False
    """The instruction has the point only among other words, which may narrow it."""

    @property
    def heading(self) -> str:
        """A heading above the instruction that may limit it to another case than the note's."""
        return limiting_heading(self.file.text, self.instruction.line, self.note)

    @property
    def entry(self) -> Compared | None:
        """Set if it is only a line of its file that matches: an entry or a hook."""
        return Compared((self.note.passage,)) if isinstance(self.note, LineProfile) else None

    @property
    def entry_key(self) -> str:
        return self.note.digest if self.entry else ""

    @property
    def source(self) -> str:
        return f"{self.file.name}:{self.instruction.line}"

    @property
    def evidence(self) -> tuple[Clue, Clue]:
        return self.note.quote(self.point), Clue(quoted(self.instruction), self.source)


def matches_of(store: Store) -> list[Match]:
    """The store's matches with the instructions: at most one for each note and entry."""
    return store.derived(_matches)


def _matches(store: Store) -> list[Match]:
    lookup, known = _lookup(store)
    if not lookup.files:
        return []
    notes = comparable(note for note in store.memories if not holds_entries(store, note))
    notes += line_profiles(store)
    found = {note: known[note] if note in known else lookup.match(note) for note in notes}
    store.carried[_lookup] = (lookup, found)
    matches: dict[Profile, Match] = {}
    for match in filter(None, found.values()):
        # A hook that repeats an instruction still leads to a note, which may say more.
        if match.difference or match.note.passage.kind is not PassageKind.HOOK:
            matches.setdefault(owner_of(match.note), match)
    return list(matches.values())


def is_cited(store: Store, note: Document) -> bool:
    """Whether an instruction sends the agent to the note.

    The file that the note was promoted to names it only as its origin.
    """
    # A stem of one word, such as "testing", stands in any text.
    name = note.stem if "_" in note.stem else note.name
    return any(
        _names(file.text, name) or f"[[{note.stem}]]" in file.text
        for file in _lookup(store)[0].files
        if not file.only_for and file.text != note.text
    )


def opposed_instructions(store: Store) -> Iterator[tuple[Line, Line, str]]:
    """Two loaded instructions that are opposites, and their difference."""
    return _lookup(store)[0].opposed()


def _lookup(store: Store) -> tuple["_Lookup", dict[Profile, Match | None]]:
    """The instructions' lookup and the matches known so far, kept while they stay the same."""
    project = store.evidence.project or Project("")
    lookup, known = store.carried.get(_lookup, (None, {}))
    if lookup is None or lookup.files != (*project.instructions, *project.on_demand):
        lookup, known = store.carried[_lookup] = _Lookup(project), {}
    return lookup, known


class _Lookup:
    """The sentences of the instruction files, by their terms."""

    def __init__(self, project: Project) -> None:
        self.files = (*project.instructions, *project.on_demand)
        self._loaded = set(project.instructions)
        self._rules = [
            (file, sentence)
            for file in self.files
            for sentence, is_alone in stand_alone(sentences_of(file.text, most=_MOST_SENTENCES))
            if is_alone
        ]
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._frames: dict[Words, list[int]] = defaultdict(list)
        for at, (file, sentence) in enumerate(self._rules):
            # What loads only for some files or tasks may be an exception, and so is no conflict.
            if file in self._loaded:
                self._frames[frame_of(sentence)].append(at)
            for term in sentence.terms:
                self._holders[term].append(at)

    def match(self, note: Profile) -> Match | None:
        # Where the instructions give both wordings, each has a context of its own.
        repeats = [
            Match(note, point, file, rule, is_loaded=file in self._loaded)
            for point in note.main_points
            for file, rule in self._of_others(note, self._nearest(point))
            if _repeats(point.text, rule, note)
        ]
        if repeats:
            return self._best(repeats)
        for point in note.main_points:
            for file, rule in self._of_others(note, self._frames.get(frame_of(point), [])):
                # A project note and an instruction may give the ports of two services.
                found = opposites(point, rule, note.is_guidance)
                if found and (note.is_guidance or terms_of(note.name) <= point.terms | rule.terms):
                    match = Match(note, point, file, rule, found.difference)
                    if not _is_exception(match):
                        return match
        return None

    def opposed(self) -> Iterator[tuple[Line, Line, str]]:
        """Yield the pairs of instructions that say the opposite, with how they differ.

        A project may overrule the person's own file, and a heading may give a rule its case.
        """
        for two in (some for some in self._frames.values() if len(some) == 2):
            ours, theirs = map(self._rules.__getitem__, two)
            found = opposites(ours[1], theirs[1], is_guidance=False)
            if found and ours[0].is_projects_own == theirs[0].is_projects_own:
                said = ours[1].terms | theirs[1].terms
                if _case_of(ours) - said == _case_of(theirs) - said:
                    yield ours, theirs, found.difference

    def _best(self, repeats: list[Match]) -> Match | None:
        """The closest that has enough of the note, and if possible one that always loads."""
        enough = list(filter(_has_enough, repeats))
        if not any(match.is_loaded for match in enough):
            enough += (loaded for match in repeats for loaded in self._loaded_too(match))
        best = max(enough, key=lambda match: (match.is_loaded, _closeness(match)), default=None)
        return best and best._replace(holds_more=_holds_more(best))

    def _loaded_too(self, match: Match) -> Iterator[Match]:
        """Lines that always load, have the point in a longer sentence, and most of the note."""
        point = match.point
        for file, rule in self._of_others(match.note, self._nearest(point)):
            turned = {term for _, term in _qualified(point.text) ^ _qualified(rule.text)}
            if file in self._loaded and point.terms <= rule.terms - turned:
                loose = Match(match.note, point, file, rule, is_loose=True)
                if _share_covered(loose) >= _COVERED_ON_DEMAND:
                    yield loose

    def _nearest(self, point: Sentence) -> list[int]:
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in point.terms))
        fewest = len(point.terms) / 3
        near = [at for at, count in shared.items() if count >= fewest]
        near.sort(key=lambda at: (-shared[at], len(self._rules[at][1].terms), at))
        # Apart, so that the lines of many skills cannot crowd out one that always loads.
        loaded = [at for at in near if self._rules[at][0] in self._loaded]
        on_demand = [at for at in near if self._rules[at][0] not in self._loaded]
        return loaded[:_NEAREST] + on_demand[:_NEAREST]

    def _of_others(self, note: Profile, some: list[int]) -> Iterator[Line]:
        """Leaves out the note itself, which may be loaded too, and lines that send there."""
        document = note.document
        for file, rule in map(self._rules.__getitem__, some):
            is_for_it = file.only_for in ("", document.path)
            if is_for_it and file.text != document.text and not _names(rule.text, document.name):
                yield file, rule


def _closeness(match: Match) -> float:
    ours, theirs = match.point.terms, match.instruction.terms
    return len(ours & theirs) / len(ours | theirs)


def _case_of(line: Line) -> Terms:
    """The terms of the headings and items above an instruction, less its file's title."""
    document = document_of(line[0])
    above = [*entry_at(document, document.line_starts[line[1].line - 1]).block.ancestors()]
    is_main = document.stem.split(".")[0] in ("CLAUDE", "AGENTS")
    blocks = (b for b in above if not (is_main and (b.kind, b.level) == ("heading", 1)))
    return terms_of("\n".join(document.text[b.start : b.end] for b in blocks)) - GENERAL


def _is_exception(match: Match) -> bool:
    """Whether headings give the two sides cases of their own."""
    note, rule = match.note, match.instruction
    if isinstance(note, LineProfile) and not note.note:
        above = terms_of(" ".join(headings_above(match.file.text, rule.line)))
        return bool(note.context - above - rule.terms)
    return bool(match.heading and scope_of(note, match.point) - rule.terms)


def _names(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


def _repeats(point: str, rule: Sentence, note: Profile) -> bool:
    """Whether one part of the instruction, or all of it, is the note's point.

    "Tests: run them before you push; CI is slow" has three parts.
    """
    whole_or_start = {point, split_clauses(point, PART_END)[0]}
    points = [ours for ours in whole_or_start if _has_half(rule.terms, terms_of(ours))]
    if not points or _exceptions(rule.text) != _exceptions(point):
        return False
    parts = split_clauses(rule.text, _PART_END)
    for first, last in combinations(range(min(len(parts), _MOST_PARTS) + 1), 2):
        # A label that the note does not mention may narrow the rule: "Windows: never use links".
        if note.counts.keys() >= terms_of(" ".join(parts[:first])):
            core = "; ".join(parts[first:last])
            if any(_say_the_same(ours, core, rule.terms) for ours in points):
                return True
    return False


def _has_half(terms: Terms, wanted: Terms) -> bool:
    return 2 * len(terms & wanted) >= len(wanted)


def _exceptions(text: str) -> frozenset[str]:
    return _EXCEPTIONS.intersection(plain_words(text))


def _say_the_same(point: str, core: str, whole_rule: Terms) -> bool:
    ours, theirs = terms_of(point), terms_of(core)
    shared = ours & theirs
    if len(shared) < 2:
        words = stems(plain_words(point))
        return bool(shared) and len(words) > 1 and words == stems(plain_words(core))
    missing, added = _unmatched(ours, whole_rule), _unmatched(theirs, ours)
    # A word in the place of another is another rule; a word more is mostly the same one.
    if (missing and added) or not _has_half(theirs, ours):
        return False
    if len(missing | added) > len(ours & whole_rule) // _TERMS_PER_DIFFERENCE:
        return False
    turned = {term for _, term in _qualified(point) ^ _qualified(core)}
    return _facts(point) == _facts(core) and shared.isdisjoint(turned)


def _unmatched(terms: Terms, others: Terms) -> set[str]:
    """The terms that `others` lacks, even in a shorter or longer form such as "config"."""
    long = [other for other in others if len(other) >= _SHORTEST_ABBREVIATION and other.isalpha()]
    return {
        term
        for term in terms - others
        if len(term) < _SHORTEST_ABBREVIATION
        or not any(term.startswith(other) or other.startswith(term) for other in long)
    }


def _facts(text: str) -> set[str]:
    return set(filter(carries_fact, plain_words(text))) - {"in", "all"}


def _qualified(text: str) -> set[tuple[str, str]]:
    """Each term that follows a word such as "not" or "before" in its clause, with that word."""
    found = set()
    for clause in _CLAUSE_END.split(text):
        qualifier = ""
        for word in plain_words(clause):
            qualifier = word if word in QUALIFIERS else qualifier
            found |= {(qualifier, term) for term in terms_of(word) if qualifier}
    return found


def _has_enough(match: Match) -> bool:
    """Whether the shared sentence can stand for the note."""
    if match.file.only_for or (match.is_loaded and len(match.point.terms) > _SHORT_POINT):
        return True
    return _share_covered(match) >= (_COVERED_IF_SHORT if match.is_loaded else _COVERED_ON_DEMAND)


def _share_covered(match: Match) -> float:
    """How much of what the note says, its reasons aside, stands round the instruction."""
    claims = (s.terms for s in match.note.sentences if not (s.is_reason or s.is_heading))
    said = match.point.terms.union(*claims)
    return len(said & _nearby(match)) / len(said)


def _holds_more(match: Match) -> bool:
    said = match.note.terms | terms_of(match.note.description)
    return len(said - _nearby(match)) > max(_FEW_NEW_TERMS, _SMALL_NEW_SHARE * len(said))


def _nearby(match: Match) -> Terms:
    """The terms of the lines round the instruction: a long file has most words somewhere."""
    lines, at, reach = match.file.text.split("\n"), match.instruction.line, len(match.note.lines)
    return terms_of("\n".join(lines[max(at - 1 - reach, 0) : at + 2 * reach]))


def passage_at(file: Instructions, line: int, words: str) -> str:
    """The whole item or paragraph that has these words, unless it is too long to quote."""
    document = document_of(file)
    whole = _on_one_line(entry_at(document, document.line_starts[line - 1]).text)
    return whole if len(words) < len(whole) <= _LONGEST_PASSAGE else words


def covering(match: Match) -> Iterator[Clue]:
    """The instruction's whole passage, then those nearby that have most of the note's rest."""
    file, at = match.file, match.instruction.line
    first = passage_at(file, at, quoted(match.instruction))
    yield Clue(first, match.source)
    left, reach = match.note.terms - terms_of(first), len(match.note.lines)
    near = {
        entry.line: clipped(_on_one_line(entry.text), _LONGEST_PASSAGE)
        for entry in entries_of(document_of(file))
        if at - reach <= entry.line <= at + 2 * reach
    }
    for _ in range(min(_MOST_COVERING, len(near))):
        shared = {line: left & terms_of(text) for line, text in near.items()}
        best = max(shared, key=lambda line: len(shared[line]))
        if len(shared[best]) < _FEW_NEW_TERMS:
            return
        left -= shared[best]
        yield Clue(near[best], f"{file.name}:{best}")


def _on_one_line(text: str) -> str:
    mark = BLOCK_START.match(text)
    return " ".join(text[mark.end() if mark else 0 :].split())
