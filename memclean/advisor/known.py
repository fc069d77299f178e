"""What memclean knows of a store that its text does not say, worded for a brief."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import fsum

from memclean.advisor.texts import sent_passages, store_texts
from memclean.language.terms import terms_of
from memclean.model.finding import Clue, Finding
from memclean.model.passage import Passage, Topic
from memclean.model.project import Commit, Copy
from memclean.rules.feedback.subjects import subjects_of
from memclean.store.activity import Activity, activity_of
from memclean.store.age import Dated, age_of
from memclean.store.document import Document
from memclean.store.index_load import load_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.wording import clipped, counted

# They say nothing about whether a memory is true, and memclean has its own repairs for them.
_ABOUT_FORM = (
    *("credential", "hidden-text", "encoding", "file", "stray", "stranded", "archive", "orphan"),
    *("frontmatter", "field", "section", "index", "content", "broken", "dangling"),
    *("pinned-path", "fix-recipe", "relative-date"),
)
_MOST_FINDINGS, _MOST_OF_A_FILE, _MOST_CLUES = 120, 6, 3
_MOST_MESSAGES = 3
_WIDTH = 300
_VERY_LONG_HOOK, _LONG_HOOK, _CROWDED, _MOST_HOOKS = 250, 200, 0.5, 24
_WORTH_SHORTENING = 1000
_MOST_COMMITS, _RARE = 3, 0.25


def dates_of(store: Store, path: str) -> str:
    """Put a note's dates into words.

    As in "written 2026-03-01, changed by 2026-04-02". "by" marks a latest possible day.
    """
    age = age_of(store, store.documents[path])
    written, changed = _day(age.written), _day(age.changed)
    days = {"written": written, "changed": changed if changed != written else ""}
    return ", ".join(f"{verb} {day}" for verb, day in days.items() if day)


def _day(dated: Dated | None) -> str:
    return f"{'' if dated.certain else 'by '}{dated.when.date()}" if dated else ""


def finding_lines(store: Store, findings: Sequence[Finding], notes: Collection[str]) -> list[str]:
    """The findings about what these notes and the index say, each with its first clues."""
    present = {*notes, *(index.path for index in store.having(*INDEX_ROLES))}
    counts = dict.fromkeys(present, 0)
    lines = []
    # A copy comes first, since whatever else is wrong with it goes when it does.
    for finding in sorted(findings, key=lambda finding: not isinstance(finding.data, Copy)):
        if finding.path not in present or finding.rule.startswith(_ABOUT_FORM):
            continue
        counts[finding.path] += 1
        if counts[finding.path] <= _MOST_OF_A_FILE:
            files = ", ".join([finding.path, *finding.related])
            # A topic's clues in the store are its notes' descriptions, which the brief has anyway.
            news = (c for c in finding.evidence if not (c.path and isinstance(finding.data, Topic)))
            news = (c for c in news if not (c.path and store.settings.ignores(c.path)))
            clues = [_clue(clue) for clue in news if clue.text != finding.message]
            said = f"- {finding.rule} ({files}): {clipped(finding.message, _WIDTH)}"
            lines.append("\n".join([said, *clues[:_MOST_CLUES]]))
    return lines[:_MOST_FINDINGS]


def opinion_lines(findings: Iterable[Finding], notes: Collection[str], state: str) -> Iterator[str]:
    """A line for each opinion among the findings that involves one of these files."""
    for finding in findings:
        files = [finding.path, *finding.related]
        if finding.advisor and any(path in notes for path in files):
            why = clipped(finding.message, _WIDTH)
            yield f"- {state}: {finding.rule} ({', '.join(files)}): {why}"


def _clue(clue: Clue) -> str:
    origin = ", ".join(filter(None, [clue.source, clue.path, (clue.when or "")[:10]]))
    return f"    {origin}{': ' if origin else ''}{clipped(clue.text, _WIDTH)}"


def later_words(store: Store, notes: Collection[str]) -> Iterator[str]:
    """The newest things that the person typed about a feedback note since it was written."""
    said: dict[str, list[str]] = {}
    for message in store.evidence.sessions.typed if store.evidence.sessions else ():
        for path in store.derived(subjects_of).bearings(message.text).keys() & notes:
            written = age_of(store, store.documents[path]).written
            if written and message.when > written.latest:
                words = _about(message.text, store_texts(store)[path])
                said.setdefault(path, []).append(f"- {message.when.date()}, on {path}: {words}")
    for path in sorted(said):
        yield from said[path][-_MOST_MESSAGES:]


def _about(message: str, note: str) -> str:
    """Cut a long message down to the line nearest to the note: the rest may be a paste."""
    if len(message) > _WIDTH:
        words = set(note.lower().split())
        message = max(message.split("\n"), key=lambda line: len(words & {*line.lower().split()}))
    return clipped(message, _WIDTH)


def commit_lines(store: Store, notes: Sequence[str]) -> list[str]:
    """For each note about the project's work, the later commits that may have overtaken it."""
    lines = []
    for note in (store.documents[path] for path in notes):
        activity = None if note.is_feedback or note.type == "user" else activity_of(store, note)
        if not activity or not activity.commits:
            continue
        touching = [one.commit for one in activity.touching[:_MOST_COMMITS]]
        commits = sorted({*touching, *_in_its_words(store, note, activity)}, key=lambda c: c.when)
        if commits:
            lines.append(f"- {note.path}, of {counted(len(activity.commits), 'commit')} since:")
            lines += (f"    {c.when.date()} {c.id[:7]} {clipped(c.subject, 120)}" for c in commits)
    return lines


def _in_its_words(store: Store, note: Document, activity: Activity) -> list[Commit]:
    """The commits whose subjects share the rarest terms with a note's name and description."""
    holders = store.derived(_commits_by_term)
    rarity: dict[Commit, list[float]] = defaultdict(list)
    for term in terms_of(f"{note.stem} {note.title} {note.field('description')}"):
        for commit in holders.get(term, ()):
            if commit.when >= activity.commits[-1].when:
                rarity[commit].append(1 / len(holders[term]))
    close = [c for c, shares in rarity.items() if len(shares) > 1 and fsum(shares) >= _RARE]
    return sorted(close, key=lambda c: (-fsum(rarity[c]), c.id))[:_MOST_COMMITS]


def _commits_by_term(store: Store) -> dict[str, list[Commit]]:
    holders = defaultdict(list)
    for commit in store.evidence.project.commits if store.evidence.project else ():
        for term in terms_of(commit.subject):
            holders[term].append(commit)
    return holders


def wordy_hooks(store: Store, notes: Collection[str]) -> list[Passage]:
    """The longest hooks of these notes in the index that loads, if they are worth a decision.

    Shorter ones count too when the index is crowded.
    """
    load, present = load_of(store), set(notes)
    limit = _LONG_HOOK if load and load.size / load.size_limit >= _CROWDED else _VERY_LONG_HOOK
    loaded = [p for p in sent_passages(store) if store.index and p.path == store.index.path]
    hooks = [p for p in loaded if len(p.notes) == 1 and p.notes[0] in present]
    long = [hook for hook in hooks if len(hook.text) > limit]
    if sum(len(hook.text) for hook in long) < _WORTH_SHORTENING:
        return []
    return sorted(long, key=lambda hook: -len(hook.text))[:_MOST_HOOKS]
