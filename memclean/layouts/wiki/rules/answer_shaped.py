"""A description that gives the answer instead of the question."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.layouts.wiki.pages import each_page
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped

_LONGEST_READ = 2_000
_QUESTION = lazy_regex(
    r"[?？]| / |(?:^|[:;—–] ?| - )(?:how|why|what|where|which|who|when|does|can|should|is|are"
    r"|do (?:i|we|you))\b"
)
_ADVICE = lazy_regex(
    r"^(?:always|never|do not|don['’]t|use|set|run|add|call|pass|prefer|avoid|keep|remove|make"
    r"|put|pin|switch|enable|disable|increase|raise|convert|wrap|restart|install|fixed|solved)\s"
    r"|\b(?:because|must|should|instead|caused by|due to|(?:fixed|solved|resolved) by"
    r"|(?:fix|solution|answer|cause|workaround)(?: is| was|:))(?!\w)"
)
_SYMPTOM = lazy_regex(
    r"\b(?:fail\w*|errors?|\w+error|exception|crash\w*|hangs?|stuck|slow|wrong|missing|broken?"
    r"|breaks|flaky|cannot|not|never|no longer|\w+n['’]t|time[sd]? ?out|refus\w+|denied|lost"
    r"|off by|twice|too|empty|blank|stale|leaks?|dies|stops|keeps|looks?|seems?|[45]\d\d)\b"
)
_STATEMENT = lazy_regex(
    r"\b(?:is|are|was|were|has|have|uses?|requires?|needs?|returns|takes|lives?|converts|stores"
    r"|means|expects|defaults|happens|works|handles|goes|comes|sets)\b"
    r"|\w{3}s (?:the|an?|all|every|each|its|only)\b"
)


def is_answer_shaped(description: str) -> bool:
    """Whether it gives advice or a cause, or is a statement that names no symptom."""
    text = description[:_LONGEST_READ].lower()
    if _QUESTION.search(text):
        return False
    return bool(_ADVICE.search(text) or (_STATEMENT.search(text) and not _SYMPTOM.search(text)))


def check(page: Document, _store: Store) -> Iterator[Finding]:
    field = page.header_field("description")
    if field and is_answer_shaped(field.value):
        yield ANSWER_SHAPED.finding(
            page.path,
            "The description gives the answer, not the question.",
            line=page.line_at(field.start),
            evidence=(Clue(clipped(field.value, 200), "description"),),
        )


def _offer(_store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    question = "What question or symptom would somebody search for?"
    for finding in findings:
        title = f"Reword the description of {finding.path}"
        yield Offer("reword-description", title, (finding,), _reword, question=question)


def _reword(draft: Draft, ticked: Sequence[Finding]) -> None:
    description = " ".join(draft.answer.split())
    if not description:
        raise Refused("the description is empty")
    page = draft.document(ticked[0].path)
    draft.write(page.path, with_fields(page.source, {"description": description}))


ANSWER_SHAPED = Rule(
    name="answer-shaped-description",
    severity=Severity.INFO,
    heading="Descriptions that answer",
    finds="A wiki page whose description, in English, states a fact or a fix instead of the "
    "question or symptom.",
    why="Pages are found by their description, and whoever searches does not know the answer yet.",
    repair="`reword-description` asks you for the question, and writes it in.",
    check=each_page(check),
    planners=(_offer,),
)
