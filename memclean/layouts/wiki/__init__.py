"""The wiki layout. It recognises nothing yet."""

from memclean.layouts.layout import Layout
from memclean.store.store import Role

WIKI = Layout("wiki", "", lambda machine: False, lambda document: Role.OTHER, rules=())
