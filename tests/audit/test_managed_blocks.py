import pytest

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer
from tests.stores import audit_of, note

SYNCED = "BEGIN team rules (managed by sync-rules, do not edit)"


def remarks(opening, archived, newline="\n"):
    lines = ["- [Own](own.md)", f"<!-- {opening} -->", "- [Team](team.md)", "<!-- END -->", ""]
    notes = {"own.md": note("Own", "Tea."), "team.md": note("Team", "Coffee.")}
    audit = audit_of({"MEMORY.md": newline.join(lines), **notes})
    return build_group(audit, archive_offer(archived)).remarks


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_change_inside_a_managed_block_is_pointed_out(newline):
    assert remarks(SYNCED, "team.md", newline) == (
        f"Another program may undo this. MEMORY.md:2 says of the lines that change: “{SYNCED}”",
    )


@pytest.mark.parametrize(("opening", "archived"), [(SYNCED, "own.md"), ("BEGIN team", "team.md")])
def test_a_change_elsewhere_is_not(opening, archived):
    assert remarks(opening, archived) == ()


@pytest.mark.parametrize(
    ("heading", "path", "is_warned"),
    [
        ("## Copies of the team's notes", "team.md", True),
        ("## Copies of the team's notes", "own.md", False),
        ("## Team", "team.md", False),
    ],
)
def test_a_change_to_a_note_listed_as_a_copy_is_pointed_out(heading, path, is_warned):
    index = f"- [Own](own.md)\n<!-- {SYNCED} -->\n{heading}\n- [Team](team.md)\n<!-- END -->\n"
    notes = {"own.md": note("Own", "Tea."), "team.md": note("Team", "Coffee.")}
    offer = Offer("edit", "Edit", (), lambda draft, _: draft.write(path, note("New", "Milk.")))
    said = build_group(audit_of({"MEMORY.md": index, **notes}), offer).remarks
    assert any("MEMORY.md:3 lists team.md among copies" in remark for remark in said) == is_warned
