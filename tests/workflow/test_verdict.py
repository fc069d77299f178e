import pytest

from tests.command import SOUND, memclean, report
from tests.stores import indexed, note, write_tree

NOTES = indexed({f"{name}.md": note(name, f"Likes {name}.") for name in ("tea", "jazz", "chess")})


def linked(tmp_path, files, names):
    """A store in which these names are links into a folder of dotfiles."""
    dotfiles = write_tree(tmp_path / "dotfiles", files)
    store = write_tree(tmp_path / "memory", {p: t for p, t in files.items() if p not in names})
    for name in names:
        (store / name).symlink_to(dotfiles / name)
    return store


@pytest.mark.parametrize("names", [list(NOTES), ["MEMORY.md"], ["tea.md", "jazz.md"]])
def test_a_store_that_is_mostly_links_is_blocked_and_not_quoted(tmp_path, names):
    audit = report(linked(tmp_path, NOTES, names))
    assert audit["outcome"] == "blocked"
    assert f"name {tmp_path / 'dotfiles'} as PATH" in audit["diagnostic"]
    assert "Likes" not in str(audit)


def test_a_few_links_are_only_reported(tmp_path):
    audit = report(linked(tmp_path, NOTES, ["tea.md"]))
    assert audit["outcome"] == "complete"
    assert [finding["rule"] for finding in audit["findings"]] == ["file-skipped"]


def test_an_editors_lock_link_blocks_nothing(tmp_path):
    store = write_tree(tmp_path / "memory", {"MEMORY.md": "Drinks green tea.\n"})
    (store / ".#MEMORY.md").symlink_to("someone@host.1234")
    assert report(store)["outcome"] == "complete"


def test_a_record_store_behind_a_linked_folder_is_blocked(tmp_path):
    records = write_tree(tmp_path / "elsewhere", {"repo/sessions/a.md": "A record.\n"})
    (write_tree(tmp_path / "app", {}) / ".ai").symlink_to(records)
    assert report(tmp_path / "app")["outcome"] == "blocked"


def test_a_person_can_accept_the_links_if_something_was_read(tmp_path):
    some = linked(tmp_path / "some", NOTES, ["tea.md", "jazz.md"])
    every = linked(tmp_path / "every", SOUND, list(SOUND))
    for store in (some, every):
        assert memclean("keep", store, "--rule", "file-skipped").status == 0
    assert (report(some)["outcome"], report(every)["outcome"]) == ("complete", "blocked")


def test_no_config_makes_an_unread_store_complete(tmp_path):
    store = linked(tmp_path, NOTES, list(NOTES))
    write_tree(store, {".memclean.toml": 'ignore = ["*"]\nseverity.file-skipped = "off"'})
    assert report(store)["outcome"] == "blocked"
