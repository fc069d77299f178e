"""What the `state` layout reads, finds and offers."""

from memclean.layouts.layout import Layout
from memclean.layouts.state.backups import backup_time
from memclean.layouts.state.facts import gather
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.fixes.rebuild_state import offer_rebuild
from memclean.layouts.state.rules import RULES
from memclean.layouts.state.verify import verify
from memclean.model.snapshot import Scope
from memclean.rules.strays.names import leftover
from memclean.store.document import Document
from memclean.store.store import Role


def _classify(document: Document) -> Role:
    if document.path == STATE_FILE:
        return Role.PAGE
    return Role.ARCHIVED if backup_time(document.path) else Role.OTHER


def _is_own(path: str) -> bool:
    named = leftover(path)
    is_copy = named is not None and named.original == STATE_FILE
    return path == STATE_FILE or is_copy or backup_time(path) is not None


STATE = Layout(
    name="state",
    classify=_classify,
    rules=RULES,
    scope=Scope(enters=lambda folder: False, reads=_is_own),
    gather=gather,
    planners=(offer_rebuild,),
    verify=verify,
    withheld=frozenset({"archive", "delete", "merge"}),
    loads=lambda store: [page.text for page in store.having(Role.PAGE)],
)
