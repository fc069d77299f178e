"""The plain layout. It recognises nothing yet."""

from memclean.layouts.layout import Layout
from memclean.store.store import Role

PLAIN = Layout("plain", "", lambda machine: False, lambda document: Role.OTHER, rules=())
