from memclean.tui.views.note import note_rows
from tests.stores import document_of


def gutters(text):
    rows = (row() for row in note_rows(document_of(text)))
    return [str(row.gutter or "").strip() for row in rows]


def test_indented_code_is_drawn_as_code():
    assert gutters("\nLike this:\n\n    - sample\n\n- real\n") == ["", "", "│", "", "•"]


def test_a_fence_left_open_in_an_item_ends_with_the_item():
    assert gutters("1. one\n   ```\n   code\n2) two\n") == ["1", "│", "│", "2"]


def test_a_wrapped_paragraph_is_one_row_but_labels_and_items_keep_theirs():
    long = "The ferry waits for the last train on weekdays"
    rows = note_rows(document_of(f"{long}\nonly.\n\n{long}\n**Why:** {long}\n- {long}\n  too\n"))
    drawn = [row().text.plain for row in rows]
    assert drawn == [f"{long} only.", "", long, f"Why: {long}", f"{long} too"]
