"""Find the keep of a date finding that now names fewer phrases than when it was kept."""

from memclean.model.finding import Finding
from memclean.model.settings import Keep
from memclean.model.snapshot import short_digest
from memclean.store.age import age_of
from memclean.store.store import Store
from memclean.text.encoding import for_digest

_RULES = ("relative-date", "past-date", "fix-recipe")


def kept_for_note(store: Store, finding: Finding) -> Keep | None:
    """A keep of this rule on the same note, if the note has not changed since.

    These rules give one finding a note, with an id and a line that depend on the phrases found.
    Version 0.1 found more of them.
    """
    if finding.rule not in _RULES:
        return None
    document = store.documents[finding.path]
    changed = age_of(store, document).changed
    bases = set(map(short_digest, for_digest(document.source).split("\n")))
    for keep in store.settings.keeps.values():
        if (
            (keep.rule, keep.path) == (finding.rule, finding.path)
            and keep.basis in bases
            and (keep.until is None or store.now.date() < keep.until)
            and changed is not None
            and changed.when.date() <= keep.decided
        ):
            return keep
    return None
