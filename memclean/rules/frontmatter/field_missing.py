"""Frontmatter that lacks a required key."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix, offer_fix_frontmatter
from memclean.rules.rule import Rule
from memclean.store.fields import absent_keys, readable_header
from memclean.store.store import Store
from memclean.text.wording import listed


def check(store: Store) -> Iterator[Finding[FieldFix]]:
    for document, schema in store.schemas.items():
        keys = absent_keys(document, schema.required)
        if keys and readable_header(document):
            yield FIELD_MISSING.finding(
                document.path,
                f"The frontmatter lacks {listed(keys, len(keys))}.",
                line=1,
                # What is left for a person after the repair is another finding.
                key=" ".join(keys),
            ).carrying(FieldFix(infer=keys))


FIELD_MISSING = Rule(
    name="field-missing",
    severity=Severity.WARNING,
    heading="Missing frontmatter fields",
    finds="A required key that is absent or empty. A note needs a name, a description and a type.",
    why="The agent picks the files to read by these keys, and weighs them by type and date.",
    repair="`fix-frontmatter` fills in what the file and its place settle, and can ask for a "
    "note's type. The rest is left for you. A state file is rebuilt.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
