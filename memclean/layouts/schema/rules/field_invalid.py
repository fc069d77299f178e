"""A key that holds what the schema does not allow."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.fix_frontmatter import offer_fix_frontmatter
from memclean.layouts.schema.inference import inferred_values
from memclean.layouts.schema.page_types import DATE_KEYS, type_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.fields import bad_values, line_of
from memclean.store.store import Role, Store


def check(page: Document, store: Store) -> Iterator[Finding[dict[str, str]]]:
    for key, message in bad_values(page, type_of(page).values, DATE_KEYS):
        values = inferred_values(page, [key] if key == "type" else [], store.now.date())
        yield FIELD_INVALID.finding(
            page.path, f"{message}.", line=line_of(page, key), key=key
        ).carrying(values)


FIELD_INVALID = Rule(
    name="field-invalid",
    severity=Severity.WARNING,
    heading="Invalid fields",
    finds="A value that the page's type does not allow, or a date that is none.",
    why="The agent compares these values word for word, and takes any other for absent.",
    repair="`fix-frontmatter` corrects a `type` from the page's place. The rest takes your edit.",
    check=each(check, Role.PAGE, Role.INDEX),
    planners=(offer_fix_frontmatter,),
)
