"""What the `schema` layout reads, finds and offers."""

from memclean.layouts.layout import Layout
from memclean.layouts.schema.environment import gather, usual_places
from memclean.layouts.schema.log import finish, offer_review_entry
from memclean.layouts.schema.recognise import recognises
from memclean.layouts.schema.roles import classify
from memclean.layouts.schema.rules.broken_link import BROKEN_LINK
from memclean.layouts.schema.rules.duplicate_identity import DUPLICATE_IDENTITY
from memclean.layouts.schema.rules.field_invalid import FIELD_INVALID
from memclean.layouts.schema.rules.field_missing import FIELD_MISSING
from memclean.layouts.schema.rules.frontmatter_invalid import FRONTMATTER_INVALID
from memclean.layouts.schema.rules.frontmatter_missing import FRONTMATTER_MISSING
from memclean.layouts.schema.rules.index_missing import INDEX_MISSING
from memclean.layouts.schema.rules.missing_identity import MISSING_IDENTITY
from memclean.layouts.schema.rules.orphan import ORPHAN
from memclean.layouts.schema.rules.over_ceiling import OVER_CEILING
from memclean.layouts.schema.rules.schema_differs import SCHEMA_DIFFERS
from memclean.layouts.schema.rules.stale_page import STALE_PAGE
from memclean.layouts.schema.rules.unsourced_claim import UNSOURCED_CLAIM
from memclean.layouts.schema.verify import verify
from memclean.rules.files import FILE_RULES
from memclean.rules.index.dangling_link import DANGLING_LINK
from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.strays import STRAY_FILE
from memclean.store.store import Role

SCHEMA = Layout(
    name="schema",
    recognises=recognises,
    classify=classify,
    rules=(
        *FILE_RULES,
        FILES_VANISHED,
        INDEX_MISSING,
        ORPHAN,
        DANGLING_LINK,
        BROKEN_LINK,
        FRONTMATTER_MISSING,
        FRONTMATTER_INVALID,
        FIELD_MISSING,
        FIELD_INVALID,
        MISSING_IDENTITY,
        DUPLICATE_IDENTITY,
        STALE_PAGE,
        UNSOURCED_CLAIM,
        OVER_CEILING,
        SCHEMA_DIFFERS,
        STRAY_FILE,
    ),
    gather=gather,
    planners=(offer_review_entry,),
    finish=finish,
    verify=verify,
    withheld=frozenset({"archive", "delete", "merge"}),
    usual_places=usual_places,
    loads=lambda store: [index.text for index in store.having(Role.INDEX)],
)
