"""A note without frontmatter."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import Need, offer_fix_frontmatter
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.fields import has_no_frontmatter
from memclean.store.shape import REQUIRED_KEYS
from memclean.store.store import Role, Store


def check(note: Document, _store: Store) -> Iterator[Finding[Need | None]]:
    # A conflict on line 1 may hold the frontmatter of both sides.
    if not has_no_frontmatter(note) or note.text.startswith("<<<<<<<"):
        return
    if note.text.strip():
        yield FRONTMATTER_MISSING.finding(note.path, "No frontmatter.").carrying(
            Need(infer=REQUIRED_KEYS)
        )
    else:
        yield FRONTMATTER_MISSING.finding(note.path, "The note is empty.")


FRONTMATTER_MISSING = Rule(
    name="frontmatter-missing",
    severity=Severity.WARNING,
    heading="Notes without frontmatter",
    finds="A note that has no frontmatter.",
    why="Without a description and a type, the agent cannot tell when the note applies.",
    repair=(
        "fix-frontmatter adds a header in the store's own style, from the note, its file name and "
        "its index entry. What they do not tell is left for you."
    ),
    check=each(check, Role.NOTE),
    planners=(offer_fix_frontmatter,),
)
