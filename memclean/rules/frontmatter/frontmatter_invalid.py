"""Frontmatter that YAML refuses, misses or cuts short."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.files.text_files import MOST_CLUES
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix, offer_fix_frontmatter
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import faults_of
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[FieldFix]]:
    return (_finding(document) for document in store.schemas if faults_of(document))


def _finding(document: Document) -> Finding[FieldFix]:
    faults = faults_of(document)
    can_mend = any(fault.mend for fault in faults)
    return FRONTMATTER_INVALID.finding(
        document.path,
        faults[0].message + (f" And {len(faults) - 1:,} more." if faults[1:] else ""),
        line=document.line_at(faults[0].offset),
        # What is left for a person after the repair is another finding.
        key="mendable" if can_mend else "",
        evidence=tuple(
            Clue(fault.message, "YAML", document.path, document.line_at(fault.offset))
            for fault in faults[:MOST_CLUES]
        ),
    ).carrying(FieldFix(mend=can_mend))


FRONTMATTER_INVALID = Rule(
    name="frontmatter-invalid",
    severity=Severity.WARNING,
    heading="Broken frontmatter",
    finds="Frontmatter that YAML refuses, that is badly fenced or huge, that sets a key twice, "
    'or in which an unquoted " #" cuts a value short.',
    why="A parser loses the file's fields, or part of them, and the next save can make that loss "
    "permanent.",
    repair="`fix-frontmatter` mends quotes, fences and repeats, and changes no word. A state file "
    "is rebuilt.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
