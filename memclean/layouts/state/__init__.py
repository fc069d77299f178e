"""The state layout. It recognises nothing yet."""

from memclean.layouts.layout import Layout
from memclean.store.store import Role

STATE = Layout("state", "", lambda machine: False, lambda document: Role.OTHER, rules=())
