"""A note without a name, a description or a type."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import Need, offer_fix_frontmatter
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.shape import missing_keys, readable_header
from memclean.store.store import Role, Store
from memclean.text.wording import listed


def check(note: Document, _store: Store) -> Iterator[Finding[Need | None]]:
    keys = missing_keys(note)
    if keys and readable_header(note):
        yield FIELD_MISSING.finding(
            note.path,
            f"The frontmatter lacks {listed(keys)}.",
            line=1,
            # What is left for a person after the repair is another finding.
            key=" ".join(keys),
        ).carrying(Need(infer=tuple(keys)))


FIELD_MISSING = Rule(
    name="field-missing",
    severity=Severity.WARNING,
    heading="Missing frontmatter fields",
    finds="A note whose name, description or type is absent or empty, flat and under `metadata:`.",
    why="The agent picks the notes to read by their descriptions, and weighs them by their types.",
    repair=(
        "fix-frontmatter takes the name from the heading or file name, the description from the "
        "index entry or first sentence, and the type from the folder, the index section, or the "
        "file name if the store names its notes by type. What they do not tell is left for you."
    ),
    check=each(check, Role.NOTE),
    planners=(offer_fix_frontmatter,),
)
