"""What the `wiki` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.layouts.layout import Layout
from memclean.layouts.wiki.facts import PRIVATE, gather
from memclean.layouts.wiki.field_schema import schema_of
from memclean.layouts.wiki.fixes.dates import finish
from memclean.layouts.wiki.fixes.repair_page import offer_page_repairs
from memclean.layouts.wiki.pages import classify, classify_as_page
from memclean.layouts.wiki.recognise import SCOPE, holds_only_pages
from memclean.layouts.wiki.rules import RULES
from memclean.layouts.wiki.verify import verify
from memclean.model.errors import Blocked
from memclean.model.machine import Machine
from memclean.store.index_load import loaded_lines


def _fit(machine: Machine) -> Layout:
    if PRIVATE in machine.root.parts:
        raise Blocked(f"{machine.root} is in a wiki's private folder, which memclean never opens.")
    return replace(WIKI, classify=classify_as_page) if holds_only_pages(machine) else WIKI


WIKI = Layout(
    name="wiki",
    classify=classify,
    rules=RULES,
    schema_of=schema_of,
    scope=SCOPE,
    fit=_fit,
    gather=gather,
    planners=(offer_page_repairs,),
    finish=finish,
    verify=verify,
    has_load_limit=True,
    loads=loaded_lines,
)
