"""The records layout. It recognises nothing yet."""

from memclean.layouts.layout import Layout
from memclean.store.store import Role

RECORDS = Layout("records", "", lambda machine: False, lambda document: Role.OTHER, rules=())
