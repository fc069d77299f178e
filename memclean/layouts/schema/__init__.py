"""The schema layout. It recognises nothing yet."""

from memclean.layouts.layout import Layout
from memclean.store.store import Role

SCHEMA = Layout("schema", "", lambda machine: False, lambda document: Role.OTHER, rules=())
