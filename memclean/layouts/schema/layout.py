"""What the `schema` layout reads, finds and offers."""

from memclean.layouts.layout import Layout
from memclean.layouts.schema.facts import gather
from memclean.layouts.schema.field_schema import schema_of
from memclean.layouts.schema.fixes.log import finish, offer_review_entry
from memclean.layouts.schema.page_types import classify
from memclean.layouts.schema.rules import RULES
from memclean.layouts.schema.verify import verify
from memclean.store.store import Role

SCHEMA = Layout(
    name="schema",
    classify=classify,
    rules=RULES,
    schema_of=schema_of,
    gather=gather,
    planners=(offer_review_entry,),
    finish=finish,
    verify=verify,
    withheld=frozenset({"archive", "delete", "merge"}),
    loads=lambda store: [index.text for index in store.having(Role.INDEX)],
)
