from msgspec.structs import replace

from memclean.demo.bundle import unpack
from memclean.model.errors import Outcome
from memclean.report.as_json import audit_json
from memclean.report.json_text import dumped
from memclean.report.saved import read_saved
from memclean.sources.slug import slug_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.stores import NOW, indexed, note, read_tree, write_tree
from tests.tui.driver import opening, story

THREE = indexed(
    {
        "new.md": note("New", "Cabins sell out in July.", modified="2026-09-01"),
        "old.md": note("Old", "The slipway floods.", modified="2025-01-05"),
        "middle.md": note("Middle", "Bikes ride free.", modified="2026-02-01"),
    }
)


@story
async def test_pairing_goes_stalest_first_and_resumes(store, tmp_path):
    root = store(THREE)
    async with opening(root) as person:
        await person.press("3", "S")
        assert person.sees("The slipway floods.")
        assert person.sees("2025-01-05")
        await person.press("space", "b")
        assert person.sees("0 of 3 reviewed")
        await person.press("K")
        await person.type("still floods\n")
        assert person.sees("Bikes ride free.")
        await person.press("s")
    async with opening(root) as person:
        await person.press("3")
        assert person.sees("1 of 3 reviewed")
        assert person.sees("Cabins sell out")
        await person.press("A", "y")
        assert person.sees("2 of 3 reviewed")
        await person.press("space")
        assert person.sees("All reviewed")
        await person.press("x")
        await person.type(f"{tmp_path}/review.md\n")
    exported = (tmp_path / "review.md").read_text()
    assert "still floods" in exported
    assert "Applied: Archive new.md" in exported


@story
async def test_a_critical_is_only_marked_as_wrong_with_a_reason(store):
    root = store({**THREE, "MEMORY.md": THREE["MEMORY.md"] + "- [Soon](soon.md) — not yet\n"})
    async with opening(root) as person:
        await person.press("K", "enter")
        assert person.sees("Say why this finding is wrong")
        await person.type("on a branch\n")
        assert person.workflow.verdict.outcome is Outcome.COMPLETE
    async with opening(root) as person:
        assert person.sees("All clean")
        await person.press("v")
        assert person.sees("Marked as wrong on 2026-09-15: on a branch")
        await person.press("K")
        assert person.workflow.verdict.outcome is Outcome.NON_CONVERGED


@story
async def test_search_and_bring_an_archived_note_back(store):
    root = store({**THREE, "archive/gulls.md": note("Gulls", "They steal chips.")})
    async with opening(root) as person:
        await person.press("4")
        await person.type("/steal\n")
        assert person.sees("Files · 1")
        await person.press("A", "y")
    files = read_tree(root)
    assert "gulls.md" in files
    assert b"(gulls.md)" in files["MEMORY.md"]


@story
async def test_the_index_tab_draws_the_cut_and_folds_around_a_pin(demo):
    async with opening(demo) as person:
        await person.press("2")
        assert person.sees("The agent stops reading here, and misses 6 entries")
        assert person.sees("208 of 200 lines")
        await person.press("j", "p")
        assert person.workflow.store.settings.pins == {"reference_deploy.md"}
        await person.press("f")
        assert person.sees("Resolves 1 finding · ")
        await person.press("y")
        assert not person.sees("stops reading")
    assert b"(reference_deploy.md)" in read_tree(demo)["MEMORY.md"]


@story
async def test_restore_from_the_history_tab(store):
    root = store(THREE)
    before = read_tree(root)
    async with opening(root) as person:
        await person.press("3", "D", "y", "A", "y", "5", "G")
        assert person.sees("Restoring it")
        await person.press("R", "y")
    assert read_tree(root) == before


@story
async def test_a_saved_report_shows_what_changed_and_repairs_the_live_store(store, tmp_path):
    root = store({**THREE, "stray.md": note("Stray", "Nobody lists this.")})
    workflow = Workflow(Request(str(root), no_sessions=True), may_write=False)
    workflow.take_snapshot()
    (tmp_path / "saved.json").write_text(dumped(audit_json(workflow)))
    saved = read_saved(str(tmp_path / "saved.json"))
    (root / "MEMORY.md").write_text(THREE["MEMORY.md"] + "- A newer fact.\n")
    async with opening(root, saved=saved) as person:
        assert person.sees("1 file changed")
        assert person.sees("+ - A newer fact.")
        await person.press("escape", "a", "y")
    index = read_tree(root)["MEMORY.md"]
    assert b"A newer fact." in index
    assert b"(stray.md)" in index
    async with opening(root, saved=replace(saved, snapshot="0123456789ab")) as person:
        assert person.sees("0123456789ab:")


@story
async def test_without_a_store_the_picker_opens_and_adopts(home, tmp_path, monkeypatch):
    (project := tmp_path / "new").mkdir()
    projects = home / ".claude" / "projects"
    old = write_tree(projects / slug_of(tmp_path / "old") / "memory", THREE)
    live = write_tree(projects / slug_of(project) / "memory", {})
    (elsewhere := home / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    async with opening(None) as person:
        assert person.sees("Stores on this machine")
        while not person.sees("Press a to adopt"):
            await person.press("j")
            assert person.keystrokes < 3
        await person.press("a", "enter", "y")
    assert read_tree(live) == read_tree(old)


@story
async def test_another_store_starts_afresh_on_the_tab_that_the_person_turned_to(demo):
    async with opening(demo) as person:
        await person.type("/secret\n3 6")
        await person.press("G", "k")
        await person.hurry("enter", "3")
        assert person.sees("0 of 2 reviewed")
        await person.press("b")
        assert person.sees("There is no keep or skip to take back")
        await person.press("1")
        assert person.sees("All clean")


@story
async def test_the_review_tab_fits_a_small_screen(store):
    async with opening(store(THREE), size=(80, 24)) as person:
        await person.press("3", "space")
        assert person.sees("Space keep  e edit  A archive  D delete  s skip")
        assert person.screen.count("╮") == 3


@story
async def test_sharing_a_decision_shows_without_colour(demo, home):
    async with opening(demo) as person:
        await person.type("/section\nK")
        assert person.sees("[ ] Share with the team")
        await person.press("tab", "tab", "space")
        assert person.sees("[x] Share with the team")
        await person.press("enter")
    assert "section-missing" in (home / "code" / "ferry" / ".memclean.toml").read_text()


@story
async def test_a_search_leaves_the_zoom(store):
    async with opening(store(THREE)) as person:
        await person.type("4z/bikes")
        assert person.sees("Files · 1")


@story
async def test_the_person_can_give_the_age_threshold(home):
    root = unpack("records", home, NOW)
    async with opening(root) as person:
        await person.press("T")
        await person.type("0\n")
        assert person.workflow.store.settings.options == {}
        await person.press("backspace")
        await person.type("2h\n")
        assert person.workflow.store.settings.options == {"older-than": 7200}
        assert person.workflow.audit.offers


@story
async def test_a_temp_file_that_waits_for_the_threshold_asks_for_it(home):
    root = unpack("records", home, NOW)
    policy = root / ".ai" / "repo" / "policy.yaml"
    policy.write_text(policy.read_text().replace("  stranded_after: 12h\n", ""))
    async with opening(root) as person:
        assert person.sees("a sets the age threshold")
        await person.press("a")
        assert person.sees("Age threshold")


@story
async def test_store_text_stays_text(store):
    body = "[bold red]loud[/] [/tmp/x] \x1b[2J \u202eevil [title](a.md)"
    root = store({"MEMORY.md": "# Index\n", "[b]\x1b[31m\u202e.md": note("[i]x", body)})
    async with opening(root, (160, 40)) as person:
        for keys in (["1"], ["3"], ["4", "j"], ["D"]):
            await person.press(*keys)
            assert person.sees("[bold red]loud[/] [/tmp/x] ␛[2J <U+202E>evil [title](a.md)")
            assert person.sees("[b]␛[31m<U+202E>.md")
            assert not {"\x1b", "\u202e"} & set(person.screen)
