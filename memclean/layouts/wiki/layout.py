"""What the `wiki` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.layouts.layout import Layout
from memclean.layouts.wiki.dates import finish
from memclean.layouts.wiki.environment import PRIVATE, gather, usual_places
from memclean.layouts.wiki.pages import classify, classify_as_page
from memclean.layouts.wiki.plain_notes import with_notes_rules
from memclean.layouts.wiki.recognise import SCOPE, holds_only_pages, recognises
from memclean.layouts.wiki.repair import offer_page_repairs, offer_rewording
from memclean.layouts.wiki.rules.answer_shaped import ANSWER_SHAPED
from memclean.layouts.wiki.rules.field_invalid import FIELD_INVALID
from memclean.layouts.wiki.rules.field_misplaced import FIELD_MISPLACED
from memclean.layouts.wiki.rules.field_missing import FIELD_MISSING
from memclean.layouts.wiki.rules.frontmatter_invalid import FRONTMATTER_INVALID
from memclean.layouts.wiki.rules.frontmatter_missing import FRONTMATTER_MISSING
from memclean.layouts.wiki.rules.inverted_tier import INVERTED_TIER
from memclean.layouts.wiki.rules.one_sided_link import ONE_SIDED_LINK
from memclean.layouts.wiki.rules.section_missing import SECTION_MISSING
from memclean.layouts.wiki.rules.wrong_scope import WRONG_SCOPE
from memclean.layouts.wiki.verify import verify
from memclean.model.errors import Blocked
from memclean.model.machine import Machine
from memclean.store.index_load import loaded_lines

_PAGE_RULES = (
    FRONTMATTER_MISSING,
    FRONTMATTER_INVALID,
    FIELD_MISSING,
    FIELD_INVALID,
    FIELD_MISPLACED,
    INVERTED_TIER,
    SECTION_MISSING,
    ONE_SIDED_LINK,
    ANSWER_SHAPED,
    WRONG_SCOPE,
)


def _fit(machine: Machine) -> Layout:
    if PRIVATE in machine.root.parts:
        raise Blocked(f"{machine.root} is in a wiki's private folder, which memclean never opens.")
    return replace(WIKI, classify=classify_as_page) if holds_only_pages(machine) else WIKI


WIKI = Layout(
    name="wiki",
    recognises=recognises,
    classify=classify,
    rules=with_notes_rules(_PAGE_RULES),
    scope=SCOPE,
    fit=_fit,
    gather=gather,
    planners=(offer_page_repairs, offer_rewording),
    finish=finish,
    verify=verify,
    usual_places=usual_places,
    has_load_limit=True,
    loads=loaded_lines,
)
