import pytest

from memclean.history.history import History
from memclean.system.folders import state_folder
from tests.command import ROTTEN, findings, memclean, report, store_for
from tests.fakes import fake_token
from tests.stores import note, read_tree, write_tree


@pytest.fixture
def store(tmp_path):
    return store_for(tmp_path / "app", ROTTEN)


def keep(store, rule, *options):
    return memclean("keep", store, "--rule", rule, *options)


def test_a_kept_finding_is_listed_apart_until_its_text_changes(store):
    before = read_tree(store)
    id = findings("orphan", store)[0]["id"]
    assert memclean("keep", store, "--finding", id, "--reason", "A draft.").status == 0
    assert read_tree(store) == before
    write_tree(store, {"tea.md": note("tea", "Drinks black tea.")})
    assert [(f["id"], f["keep"]["reason"]) for f in report(store)["kept"]] == [(id, "A draft.")]
    assert "A draft." in memclean("audit", store).out
    write_tree(store, {"bike.md": note("bike", "Sold the bike.")})
    assert findings("orphan", store)[0]["id"] == id


def test_a_keep_lapses_on_its_day(store):
    assert keep(store, "orphan", "--now", "2026-09-15", "--until", "2026-09-15").status == 3
    keep(store, "orphan", "--now", "2026-09-15", "--until", "2026-10-01")
    assert not findings("orphan", store, "--now", "2026-09-30")
    assert findings("orphan", store, "--now", "2026-10-01")


def test_a_critical_can_only_be_marked_as_wrong_with_a_reason(store):
    for options in ([], ["--wrong"], ["--reason", "Later."], ["--wrong", "--reason", " "]):
        assert "marked as wrong, with a reason" in keep(store, "dangling-link", *options).err
    keep(store, "dangling-link", "--wrong", "--reason", "It is generated.")
    assert report(store)["outcome"] == "complete"


def test_a_secret_marked_as_wrong_stays_so_in_the_archive_but_not_in_a_copy(store):
    text = note("bike", f"The sticker reads {fake_token()}")
    write_tree(store, {"bike.md": text})
    keep(store, "credential", "--wrong", "--reason", "It is made up.")
    write_tree(store, {"archive/bike.md.archived": text})
    assert [f["path"] for f in findings("credential", store)] == ["archive/bike.md.archived"]
    (store / "bike.md").unlink()
    assert findings("credential", store) == []


def test_an_unknown_finding_is_named(store):
    assert "abc" in memclean("keep", store, "--finding", "abc").err
    assert keep(store, "credential").status == 3


def test_a_shared_keep_holds_for_the_team_and_leaves_their_comments(store, tmp_path, monkeypatch):
    config = b"# Ours\r\n[limits]\r\nindex-lines = 150  # on purpose\r\n"
    file = write_tree(tmp_path / "app", {".memclean.toml": config}) / ".memclean.toml"
    keep(store, "orphan", "--share", "--reason", 'A "draft".')
    assert file.read_bytes().startswith(config)
    monkeypatch.setenv("MEMCLEAN_STATE_DIR", str(tmp_path / "colleague"))
    assert report(store)["kept"][0]["keep"]["reason"] == 'A "draft".'
    keep(store, "orphan", "--forget")
    assert findings("orphan", store)
    assert file.read_bytes().strip() == config.strip()


def test_sharing_never_writes_into_a_store(tmp_path):
    store = write_tree(tmp_path / "memory", {**ROTTEN, ".memclean.toml": ""})
    assert "outside the store" in keep(store, "orphan", "--share").err


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 2}', "upgrade")])
def test_decisions_that_cannot_be_read_are_never_overwritten(store, text, cause):
    keep(store, "orphan")
    write_tree(History(store).folder, {"decisions.json": text})
    before = read_tree(state_folder())
    assert cause in keep(store, "orphan").err
    assert read_tree(state_folder()) == before
