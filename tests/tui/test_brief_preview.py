import pytest
from rich.console import Console
from rich.text import Text

from memclean.model.group import Change, Fate, Quoting, RepairGroup
from memclean.tui.views.group import group_rows
from memclean.tui.views.rows import Row
from memclean.tui.widgets.drawing import drawn
from tests.advisors import finding, hand_in
from tests.stores import indexed, note
from tests.tui.driver import opening, story

FILLER = " ".join(f"Berth {number} takes the small boats." for number in range(40))


def lines_of(rows, width=78):
    class Plain(Console):
        def get_style(self, name, *, default=None):
            return super().get_style(name, default="none")

    whole = (row() if callable(row) else row for row in rows)
    return [strip.text.rstrip() for row in whole for strip in drawn(row, width, Plain())]


def group(*changes, remarks=()):
    return RepairGroup("id", "advised", "Edit", changes, remarks=remarks)


@story
async def test_a_change_deep_in_a_long_line_is_on_the_first_page_and_z_shows_all(store):
    root = store(indexed({"quay.md": note("Quay", f"{FILLER} Gates shut at dusk. {FILLER}")}))
    old = "Gates shut at dusk."
    hand_in(root, finding("stale", {"quay.md": old}, [("quay.md", old, "Gates shut at noon.")]))
    async with opening(root, (80, 24)) as person:
        await person.press("a")
        assert person.sees("dusk")
        assert person.sees("noon")
        assert person.sees("⋯")
        assert person.sees("quay.md loses all or part of 1 sentence")
        await person.press("z")
        assert person.sees("Loses from quay.md")
        assert person.sees("Berth 9 takes")
        await person.press("z")
        assert not person.sees("Berth 9 takes")


def test_a_line_that_goes_is_shown_whole_beside_one_that_is_only_changed():
    gone = "Lifejackets hang " + "under the stairs and " * 8 + "nowhere else."
    before, after = f"{gone}\n{FILLER} Dusk.\n", f"{FILLER} Noon.\n"
    lines = lines_of(group_rows(group(Change("a.md", before.encode(), after.encode()))))
    assert gone in " ".join(line.strip() for line in lines)
    assert len(lines) <= 8
    assert "Dusk" in "".join(lines)
    assert "Noon" in lines[-1]


@pytest.mark.parametrize(
    "remarks",
    [
        (
            Quoting("Loses from a.md:", Fate.LOST, "a.md", is_heading=True),
            Quoting("  “Old fare.”", Fate.LOST, "a.md"),
            Quoting("Loses from b.md:", Fate.LOST, "b.md", is_heading=True),
            Quoting("  “No dogs.”", Fate.LOST, "b.md"),
        ),
        (
            Quoting("Dropped a.md:1: Old fare.", Fate.DROPPED, "a.md"),
            Quoting("Dropped b.md:1: No dogs.", Fate.DROPPED, "b.md"),
        ),
    ],
)
def test_a_loss_is_quoted_only_if_no_edit_shows_it(remarks):
    changes = Change("a.md", b"Old fare.\n", b"New fare.\n"), Change("b.md", b"No dogs.\n", None)
    text = "\n".join(lines_of(group_rows(group(*changes, remarks=remarks))))
    assert text.count("Old fare.") == 1
    assert text.index("New fare.") < text.index(remarks[-1].text.strip()) < text.rindex("No dogs.")


@pytest.mark.parametrize("width", range(12, 34))
def test_a_place_never_wraps_inside_its_number(width):
    lines = lines_of([Row(Text("see feedback_harbour_gates.md:119 now"))], width)
    assert any(".md:119" in line for line in lines)
