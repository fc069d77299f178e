"""A file without frontmatter."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix, offer_fix_frontmatter
from memclean.rules.rule import Rule
from memclean.store.fields import has_no_frontmatter
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[FieldFix]]:
    for document, schema in store.schemas.items():
        # A conflict on line 1 may hold the frontmatter of both sides.
        if schema.required and has_no_frontmatter(document) and document.text[:7] != "<<<<<<<":
            if document.text.strip():
                message, fix = "No frontmatter.", FieldFix(infer=schema.required)
            else:
                message, fix = "The note is empty.", FieldFix()
            yield FRONTMATTER_MISSING.finding(document.path, message).carrying(fix)


FRONTMATTER_MISSING = Rule(
    name="frontmatter-missing",
    severity=Severity.WARNING,
    heading="No frontmatter",
    finds="A note, page or state file that has no frontmatter.",
    why="The agent finds, ranks and dates a file by its frontmatter, so this one is passed over.",
    repair="`fix-frontmatter` adds the keys that the file and its place settle, and can ask for a "
    "note's type. The rest is left for you. A state file is rebuilt.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
