import sys
from contextlib import nullcontext

import pytest

from memclean.demo.bundle import unpack
from memclean.tui.app import Memclean
from tests.stores import NOW, indexed, note, read_tree
from tests.tui.driver import opening, story

BARE = note("Rule", "Ask before a rebase.", "feedback")


@story
async def test_an_edit_is_previewed_and_keeps_every_other_byte(store):
    odd = BARE.replace("rebase.", "rebase.\x1b[31m\x0c\u2028⟦U+0041⟧")
    before = b"\xef\xbb\xbf" + odd.replace("\n", "\r\n").encode()
    root = store(indexed({"rule.md": before}))
    async with opening(root) as person:
        await person.press("4", "j", "e")
        assert person.sees("⟦U+001B⟧[31m")
        await person.press("down", "end")
        await person.type("s")
        await person.press("ctrl+s")
        assert person.sees("+ name: Rules")
        assert read_tree(root)["rule.md"] == before
        await person.press("y")
    assert read_tree(root)["rule.md"] == before.replace(b"name: Rule", b"name: Rules")


@story
async def test_a_declined_edit_is_not_lost_until_thrown_away(store):
    root = store(indexed({"rule.md": BARE}))
    async with opening(root) as person:
        await person.press("e")
        await person.type("zzz")
        await person.press("ctrl+s", "n")
        assert person.sees("zzz---")
        await person.press("escape", "enter")
        assert person.sees("zzz---")
        await person.press("escape", "y")
        assert person.sees("Nothing changed.")
    assert read_tree(root)["rule.md"] == BARE.encode()


@story
async def test_a_line_written_during_an_edit_survives(store):
    root = store(indexed({"rule.md": BARE}))
    async with opening(root) as person:
        await person.press("e", "down", "end", "s")
        (root / "rule.md").write_text(BARE + "Newer.\n")
        await person.press("ctrl+s", "y")
    assert read_tree(root)["rule.md"].decode() == BARE.replace("e: Rule", "e: Rules") + "Newer.\n"


@pytest.mark.parametrize("status", [0, 1])
@story
async def test_the_own_editor_works_on_a_copy(store, home, monkeypatch, status):
    root = store(indexed({"rule.md": BARE}))
    script = f"import sys; open(sys.argv[1], 'a').write('More.'); sys.exit({status})"
    monkeypatch.setenv("EDITOR", f'{sys.executable} -c "{script}"')
    monkeypatch.setattr(Memclean, "suspend", lambda app: nullcontext())
    async with opening(root) as person:
        await person.press("E")
        if status:
            assert "the edit was dropped" in person.app.state.flash[0]
        else:
            assert person.sees("Does it still hold?")
            await person.press("enter")
            assert person.sees("+ More.")
        assert read_tree(root)["rule.md"] == BARE.encode()
        await person.press("y")
    assert read_tree(root)["rule.md"].endswith(b"More.") is not bool(status)
    assert not list(home.rglob("note.md"))


@story
async def test_editing_a_secret_out_offers_to_prune(demo):
    async with opening(demo) as person:
        first = person.workflow.snapshot_id
        assert not person.sees("ghp_")
        await person.press("e")
        assert person.sees("ghp_")
        await person.press("ctrl+k", "ctrl+s")
        assert not person.sees("ghp_")
        await person.press("y")
        assert person.sees("snapshots still hold it")
        await person.press("y")
        (only,) = person.workflow.history.snapshots()
        assert only.id != first
        assert b"ghp_" not in person.workflow.history.read(only.id).data("reference_deploy.md")


@story
async def test_a_layouts_verifier_refuses_a_persons_edit(home):
    root = unpack("wiki", home, NOW)
    before = read_tree(root)
    async with opening(root) as person:
        await person.press("e", "f7", "x", "ctrl+s")
        assert person.sees("Refused:")
    assert read_tree(root) == before


@pytest.mark.parametrize("keys", [("down", "end"), ("tab", "left", "left")])
@story
async def test_typing_goes_on_where_it_stopped_after_a_declined_preview(store, keys):
    async with opening(store(indexed({"rule.md": BARE}))) as person:
        await person.press("4", "j", "e", *keys, "q", "ctrl+s", "n", "z")
        assert person.sees("qz")


@story
async def test_a_hook_too_long_for_its_field_is_drawn_as_it_is_wrapped(store):
    hook = " ".join(f"w{number:02}" for number in range(68))
    root = store({"MEMORY.md": f"- [N](n6.md) — {hook} END\n", "n6.md": BARE})
    async with opening(root, (80, 24)) as person:
        await person.press("4", "j", "e")
        assert person.sees("w67")
        drawn = person.screen
        person.app.screen.hook.refresh()
        await person.wait()
        assert person.screen == drawn


@pytest.mark.parametrize("keys", [("down", "end"), ("tab",)])
@story
async def test_typing_can_be_undone_after_a_declined_preview(store, keys):
    async with opening(store(indexed({"rule.md": BARE}))) as person:
        await person.press("4", "j", "e", *keys, "q", "z", "ctrl+s", "n")
        assert person.sees("qz")
        await person.press("ctrl+z")
        assert not person.sees("qz")
