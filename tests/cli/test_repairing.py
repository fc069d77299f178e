import errno
import io

from memclean.model.snapshot import digest_of
from memclean.writer.slot import Slot
from tests.command import ROTTEN, apply, findings, group_of, memclean, report
from tests.stores import note, read_tree, write_tree

LATE_LINE = "- Standup is at nine.\n"


class Meddling(io.StringIO):
    """Answers, while an agent appends to a file just before the first yes."""

    def __init__(self, answers, file):
        super().__init__(answers)
        self._file = file

    def readline(self):
        if self.tell() == self.getvalue().index("y"):
            self._file.write_text(self._file.read_text() + LATE_LINE)
        return super().readline()


def applying(store, *ids):
    return memclean("apply", store, *(f"--confirm={id}" for id in ids), "--format", "json")


def test_the_effect_is_what_the_report_showed(store):
    group = next(g for g in report(store)["groups"] if g["mechanism"] == "remove-link")
    done = applying(store, group["id"]).json
    assert digest_of((store / "MEMORY.md").read_bytes()) == group["changes"][0]["after"]
    assert (done["applied"], done["restored"], done["outcome"]) == (["MEMORY.md"], [], "complete")
    confirmed = [d["group"] for d in done["decisions"] if d["decision"] == "confirmed"]
    assert confirmed == [group["id"]]
    assert len(done["decisions"]) > 1


def test_two_groups_on_one_file_both_take_effect(store):
    ran = applying(store, group_of("remove-link", store), group_of("add-to-index", store))
    assert (ran.status, ran.json["findings"]) == (0, [])


def test_a_mistyped_id_stops_the_run_before_any_write(store):
    before = read_tree(store)
    ran = applying(store, group_of("remove-link", store), "0123456789ab")
    assert ran.status == 3
    assert "0123456789ab" in ran.json["diagnostic"]
    assert read_tree(store) == before


def test_an_alternative_to_an_applied_group_is_blocked(store):
    ran = applying(store, group_of("add-to-index", store), group_of("archive", store))
    assert (ran.status, ran.json["applied"]) == (3, ["MEMORY.md"])
    assert (store / "bike.md").exists()


def test_an_id_survives_an_unrelated_line_but_not_a_change_to_its_own(store):
    index, id = store / "MEMORY.md", group_of("remove-link", store)
    index.write_text(ROTTEN["MEMORY.md"].replace("gone", "the only copy of a fact"))
    assert applying(store, id).status == 3
    index.write_text(ROTTEN["MEMORY.md"] + LATE_LINE)
    assert applying(store, id).status == 0
    assert index.read_text().endswith(LATE_LINE)


def test_a_group_that_fails_after_its_first_file(store, monkeypatch):
    write_tree(store, {"bare.md": "# Bare\n\nNo header.\n"})
    ids = [group_of("remove-link", store), group_of("archive", store)]
    ids.append(group_of("fix-frontmatter", store))
    switch, switched = Slot.switch, []

    def fail_the_third(slot):
        switched.append(slot)
        if len(switched) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        switch(slot)

    monkeypatch.setattr(Slot, "switch", fail_the_third)
    before = read_tree(store)
    ran = applying(store, *ids)
    assert (ran.status, ran.json["applied"]) == (3, ["MEMORY.md"])
    assert sorted(ran.json["attempted"]) == ["archive/bare.md.archived", "bare.md"]
    assert ran.json["restored"] == ["archive/bare.md.archived"]
    assert "No space left" in ran.json["diagnostic"]
    assert read_tree(store) == {**before, "MEMORY.md": b"- [tea](tea.md) \xe2\x80\x94 a hook\n"}


def test_only_y_or_yes_confirms(store):
    before = read_tree(store)
    for answers in ("", "\n\n\n", "ok\nyy\n1\n"):
        ran = memclean("fix", store, answers=answers)
        assert (ran.status, read_tree(store)) == (1, before)
        assert "Files changed: none" in ran.out


def test_fix_shows_each_diff_and_asks_the_worst_first(store):
    ran = memclean("fix", store, answers="y\nYES\n")
    assert ran.out.index("-- [Old](old.md)") < ran.out.index("](bike.md)")
    assert (ran.status, report(store)["findings"]) == (0, [])


def test_with_json_the_questions_go_to_standard_error(store):
    ran = memclean("fix", store, "--format", "json", answers="y\n")
    assert ran.json["applied"] == ["MEMORY.md"]
    assert "[y/N]" in ran.err


def test_items_of_a_batch_can_be_left_out(store):
    apply("remove-link", store)
    write_tree(store, {"cat.md": note("cat", "Has a cat.")})
    memclean("fix", store, "--pick", answers="n\ny\ny\n")
    assert [finding["path"] for finding in findings("orphan", store)] == ["bike.md"]


def test_a_line_appended_between_preview_and_confirmation_survives(store):
    memclean("fix", store, answers=Meddling("y\n", store / "MEMORY.md"))
    text = (store / "MEMORY.md").read_text()
    assert text.endswith(LATE_LINE)
    assert "old.md" not in text


def test_a_note_that_changes_under_its_preview_is_asked_about_again(store):
    apply("remove-link", store)
    ran = memclean("fix", store, answers=Meddling("n\ny\nn\n", store / "bike.md"))
    assert "The store changed meanwhile" in ran.out
    assert LATE_LINE in (store / "bike.md").read_text()


def test_the_export_says_what_was_decided_why_and_what_changed(store, tmp_path):
    memclean("fix", store, "--export", "review.md", answers="y\nn\n")
    text = (tmp_path / "review.md").read_text()
    for part in ("### Applied: ", "### Declined: ", "- Why: MEMORY.md:2", "-- [Old](old.md)"):
        assert part in text


def test_a_bad_export_path_is_refused_before_any_write(store):
    before = read_tree(store)
    for file in (store / "review.md", "no/folder.md", "."):
        assert memclean("fix", store, "--export", file, answers="y\n").status == 3
    assert read_tree(store) == before
