import pytest

from memclean.edits.index.entry_style import Style, note_line
from tests.stores import audit_of, note

RULE = "Ferry bookings close at midnight"
MORE = "the harbour office needs the passenger list early, " * 2 + "to print the boarding cards"


@pytest.mark.parametrize(
    ("description", "body", "hook"),
    [
        (f"{RULE}. Then {MORE}.", "Ask.", f"{RULE}."),
        (f"{RULE} because {MORE}", f"{RULE}. Ask.", RULE),
        (f"{RULE} because {MORE}", "We met on a rainy Monday.", f"{RULE} because {MORE}"),
    ],
)
def test_a_new_line_takes_a_whole_statement_that_fits(description, body, hook):
    store = audit_of({"a.md": note("A", body, description=description)}).store
    assert note_line(Style(), "MEMORY.md", store.documents["a.md"]) == f"- [A](a.md) — {hook}"
