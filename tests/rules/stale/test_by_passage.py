from memclean.layouts.plain.layout import PLAIN
from memclean.model.machine import Location
from tests.projects import LATER, audit_at, commit, messages
from tests.stores import audit_of, found, note, repaired

FREEZE = "Merges are frozen until 2026-03-03."


def test_each_fact_of_an_index_has_its_own_finding():
    index = f"- {FREEZE}\n- We merged the parser yesterday.\n- The deadline is 2026-04-01.\n"
    audit = audit_of({"MEMORY.md": index})
    warnings = {(f.rule, f.line) for f in audit.findings if f.severity == "warning"}
    assert warnings == {("past-date", 1), ("relative-date", 2), ("past-date", 3)}
    after = repaired(audit, "remove-entry", "remove MEMORY.md:1")
    assert after["MEMORY.md"].decode() == index.partition("\n")[2]


def test_a_hook_is_read_unless_it_only_repeats_its_note():
    def places(body):
        files = {"MEMORY.md": f"- [Freeze](a.md) — {FREEZE}\n", "a.md": note("a", body, "project")}
        return [finding.path for finding in found("past-date", files)]

    assert places("Merges are open again.") == ["MEMORY.md"]
    assert places(FREEZE) == ["a.md"]


def test_a_one_file_memory_loses_the_entry_and_is_never_archived():
    audit = audit_of({"MEMORY.md": f"Drinks tea.\n§\n{FREEZE}"}, PLAIN)
    assert {offer.mechanism for offer in audit.offers} == {"remove-entry", "replace-entry"}
    assert repaired(audit, "remove-entry")["MEMORY.md"] == b"Drinks tea."


def test_a_moved_path_in_the_index(tmp_path):
    commit(tmp_path / "app", ["src/old/jobs.py"])
    commit(tmp_path / "app", move={"src/old/jobs.py": "src/work/jobs.py"}, when=LATER)
    files = {"MEMORY.md": "- Retries live in `src/old/jobs.py`.\n"}
    audit = audit_at(Location(tmp_path / "memory", tmp_path / "app"), files)
    assert messages("path-moved", audit) == ["src/old/jobs.py is now src/work/jobs.py."]
