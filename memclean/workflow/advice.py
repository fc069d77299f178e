"""Ask for a second opinion, and keep what passes the checks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from memclean.advisor.answer import Answer, read_answer
from memclean.advisor.brief import Briefing, brief_text
from memclean.advisor.checks import check_findings
from memclean.advisor.findings import is_part_of, key_of, with_newer
from memclean.advisor.parts import Part, changed_since, digests, parts_of
from memclean.advisor.subject import Subject
from memclean.advisor.texts import all_notes, instruction_texts, store_texts
from memclean.audit.run import Audit
from memclean.history.opinions import read_opinions, write_opinions
from memclean.model.errors import Blocked
from memclean.model.finding import Finding, Severity
from memclean.model.opinion import Opinion, Quote
from memclean.sources.advisor_process import NoAnswer, run_advisor
from memclean.sources.advisors import Advisor
from memclean.store.store import INDEX_ROLES
from memclean.text.tokens import about_tokens, estimate_tokens
from memclean.text.wording import counted, listed
from memclean.workflow.workflow import Workflow

TIMEOUT_SECONDS = 20 * 60
_SEVERAL = 3


class Brief(Struct, frozen=True):
    briefing: Briefing
    parts: list[Part]

    @property
    def notes(self) -> list[str]:
        return [path for part in self.parts for path in part.notes]

    def text(self, part: Part) -> str:
        return brief_text(self.briefing, part)

    def disclosure(self, advisor: Advisor) -> list[str]:
        """What would leave the machine, how much of it, and through which command."""
        store, notes = self.briefing.store, self.notes
        tokens = sum(estimate_tokens(self.text(part)) for part in self.parts)
        indexes = [
            index.path for index in store.having(*INDEX_ROLES) if index.path in store_texts(store)
        ]
        instructions = list(instruction_texts(store))
        typed = len(self.briefing.later_words(notes))
        what = [
            f"{len(notes):,} of {counted(len(all_notes(store)), 'note')}",
            indexes and f"the index: {listed(indexes)}",
            instructions and f"instruction files: {listed(instructions, len(instructions))}",
            "dates, memclean's own findings, and the subjects of related commits",
            typed and f"{counted(typed, 'line')} that you typed in conversations",
        ]
        return [
            f"This sends {about_tokens(tokens)} in {counted(len(self.parts), 'request')} to "
            f"{advisor.name}, and so to whatever service that uses:",
            *(f"  · {item}" for item in what if item),
            f"Secrets that memclean recognises are masked. {advisor.caveat}".strip(),
            f"The command: {advisor.command_line}",
        ]


class Reply(NamedTuple):
    advisor: str
    answer: Answer
    part: Part | None
    """None if the answer does not say what it is about."""


class Recorded(NamedTuple):
    findings: list[Finding]
    """The reply's opinions that are open."""
    dropped: list[str]
    """Why each of its findings that failed the checks did."""
    problem: str | None
    """Why the part does not count as answered."""


def check_readable(workflow: Workflow) -> None:
    """Raises `Blocked` before anything is sent if the answer could not be kept."""
    read_opinions(workflow.history.state.opinions)


def plan(audit: Audit, *, only_changed: bool = False, subject: Subject | None = None) -> Brief:
    """The brief has no parts if only changes are asked about, and there are none."""
    store = audit.store
    if not store_texts(store):
        raise Blocked("This store has no note or index that an advisor could read.")
    kept = [finding for finding, _ in audit.kept]
    briefing = Briefing(store, audit.findings, kept, _may_archive(audit), subject)
    if subject:
        # It is no review, so its notes are still to be asked about afterwards.
        return Brief(briefing, [Part(1, 1, subject.notes_to_send(store), [])])
    seen = set(store.evidence.opinions.seen)
    notes = changed_since(store, seen if only_changed else ())
    parts = [] if notes is None else parts_of(store, [*audit.findings, *kept], notes)
    if not only_changed:
        parts = [part._replace(is_reread=not seen.isdisjoint(part.digests)) for part in parts]
    return Brief(briefing, parts)


def is_worked_off(audit: Audit) -> bool:
    """Whether only optional opinions are left of a reading that makes another worth its cost.

    A first one does if it found anything, and a later one if it still found several faults.
    """
    opinions = audit.store.evidence.opinions
    is_worth_it = opinions.found >= _SEVERAL if opinions.is_reread else bool(opinions.given)
    left = {f.severity for f in audit.findings if f.advisor and not f.is_lead}
    return bool(opinions.seen) and is_worth_it and left <= {Severity.INFO}


def invitation(how: str) -> str:
    """The line that suggests another reading. `how` is a key or a command."""
    return f"No main opinion is left. One reading misses some faults: {how} asks for another."


def ask(
    brief: Brief,
    advisor: Advisor,
    seconds: float = TIMEOUT_SECONDS,
    waiting: Callable[[Part], bool] = lambda _: True,
) -> Iterator[Reply]:
    """Send each part. It touches no workflow, so it may run in any thread.

    `waiting` is called several times a second, and returns False to cancel. Once the command has
    failed, the other parts are not sent.
    """
    failure = None
    for part in brief.parts:
        try:
            if failure is None:
                printed = run_advisor(advisor, brief.text(part), seconds, partial(waiting, part))
        except NoAnswer as error:
            failure = str(error)
        yield Reply(advisor.name, Answer([], failure) if failure else read_answer(printed), part)


def reply_from(audit: Audit, text: str, advisor: str) -> Reply:
    """An answer that was made elsewhere. `advisor` completes "Drafted by …"."""
    answer = read_answer(text)
    plans = (plan(audit, only_changed=only) for only in (False, True) if answer.part)
    parts = (part for brief in plans for part in brief.parts)
    return Reply(advisor, answer, next((part for part in parts if part.id == answer.part), None))


def note_agreement(workflow: Workflow, opinion: Opinion, quotes: Sequence[Quote]) -> None:
    """Remember that these quotes of a conflict agree, so that it ends when the others are gone."""
    state = workflow.history.state
    with state.held():
        old = read_opinions(state.opinions)
        given = tuple(
            replace(one, agreeing=tuple(quotes)) if is_part_of(opinion, one) else one
            for one in old.given
        )
        if given != old.given:
            write_opinions(state.opinions, replace(old, given=given))
    workflow.refresh()


def record(workflow: Workflow, reply: Reply) -> Recorded:
    """Check the reply against the store as it is now, keep what passes, and audit again."""
    workflow.refresh()
    store, state = workflow.store, workflow.history.state
    checked = check_findings(
        store, reply.answer.findings, reply.advisor, _may_archive(workflow.audit)
    )
    kept = {finding.key for finding, _ in workflow.audit.kept}
    is_reread = bool(reply.part and reply.part.is_reread)
    if is_reread:
        # It was told to repeat none of the open ones, so none gives way to a repeat.
        kept |= {f.key for f in workflow.audit.findings if f.advisor and not f.is_lead}
    asked = set(reply.part.digests if reply.part else ())
    problem = reply.answer.problem
    if checked.dropped and not checked.opinions:
        problem = problem or "None of the answer's findings passed the checks."
    with state.held():
        old = read_opinions(state.opinions)
        seen = set(old.seen) - asked if problem else {*old.seen, *asked}
        # An undo brings a lapsed opinion back, and a request that failed must not prevent that.
        has_failed = problem and not checked.opinions
        given = old.given if has_failed else with_newer(store, old.given, checked.opinions, kept)
        new = replace(old, given=given, seen=tuple(sorted(seen & digests(store))))
        if reply.part and is_reread and not problem:
            found = sum(not one.is_minor and one not in old.given for one in given)
            found += old.found if reply.part.number > 1 else 0
            new = replace(new, is_reread=True, found=found)
        if new != old:
            write_opinions(state.opinions, new)
    workflow.refresh()
    keys = set(map(key_of, checked.opinions))
    findings = [finding for finding in workflow.audit.findings if finding.key in keys]
    return Recorded(findings, checked.dropped, problem)


def problem_of(outcomes: Sequence[Recorded]) -> str:
    """What went wrong with the parts of one brief, each cause once. Empty if nothing did."""
    problems = list(dict.fromkeys(outcome.problem for outcome in outcomes if outcome.problem))
    if problems and (answered := sum(not outcome.problem for outcome in outcomes)):
        parts = f"{answered:,} of {len(outcomes):,} parts"
        # It comes first, since a cause may end in the advisor's own words.
        problems.insert(0, f"The answers to {parts} are kept, and the next run asks for the rest.")
    return " ".join(problems)


def _may_archive(audit: Audit) -> bool:
    return "archive" not in audit.layout.withheld
