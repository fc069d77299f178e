"""Frontmatter that YAML refuses, misses or cuts short."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.files.text_files import MOST_CLUES
from memclean.rules.frontmatter.fixes.fix_frontmatter import Need, offer_fix_frontmatter
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.shape import faults_of
from memclean.store.store import Role, Store
from memclean.text.frontmatter.strict_yaml import MOST_ALIASES, MOST_CHARACTERS, MOST_DEPTH


def check(document: Document, _store: Store) -> Iterator[Finding[Need | None]]:
    faults = faults_of(document)
    if not faults:
        return
    can_mend = any(fault.mend for fault in faults)
    yield FRONTMATTER_INVALID.finding(
        document.path,
        faults[0].message + (f" And {len(faults) - 1:,} more." if faults[1:] else ""),
        line=document.line_at(faults[0].offset),
        # What is left for a person after the repair is another finding.
        key="mendable" if can_mend else "",
        evidence=tuple(
            Clue(fault.message, "YAML", document.path, document.line_at(fault.offset))
            for fault in faults[:MOST_CLUES]
        ),
    ).carrying(Need(mend=True) if can_mend else None)


FRONTMATTER_INVALID = Rule(
    name="frontmatter-invalid",
    severity=Severity.WARNING,
    heading="Broken frontmatter",
    finds=(
        "Frontmatter that YAML refuses, that is not fenced from line 1, that stands above a "
        "second header, that sets a key twice, or "
        'in which an unquoted " #" cuts a value short. Frontmatter over '
        f"{MOST_CHARACTERS:,} characters, {MOST_ALIASES} aliases or {MOST_DEPTH} levels is "
        "refused unread."
    ),
    why=(
        "A parser loses the note's description and type, or part of them, and the next save can "
        "make that loss permanent."
    ),
    repair=(
        "fix-frontmatter quotes the value, puts the fences right, joins two headers, or drops a "
        "key that only repeats itself. "
        "No word changes. Two different values for one key are left for you."
    ),
    check=each(check, Role.NOTE),
    planners=(offer_fix_frontmatter,),
)
