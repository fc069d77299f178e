import pytest

from memclean.audit.groups import build_group
from memclean.model.evidence import Evidence, Stranded
from tests.command import SOUND
from tests.fakes import fake_token
from tests.stores import audit_of, indexed, note, repaired, snapshot_of

NOTES = {"bike.md": note("bike", "Cycles to work."), "cat.md": note("cat", "Has a cat.")}


def adopting(source, live=SOUND):
    stranded = Stranded("/old", "its project is gone", snapshot_of(source))
    return audit_of(live, evidence=Evidence(stranded=(stranded,)))


def adopted(source, live=SOUND):
    files = repaired(adopting(source, live), "adopt")
    rules = {finding.rule for finding in audit_of(files).findings}
    assert not rules & {"orphan", "dangling-link", "index-duplicate", "index-overflow"}
    return {path: data.decode() for path, data in files.items()}


def test_a_store_that_adds_nothing_is_not_offered():
    assert adopting(SOUND).findings == ()


@pytest.mark.parametrize(
    "index",
    [
        "- [Bike](bike.md) — the red one\n- [Cat](cat.md) — Miso\n",
        "- [Bike](bike.md), [Cat](cat.md) — at home\n",
        "- [Bike](bike.md) — the red one\n- [Cat](cat.md) — sleeps on [[bike]]\n",
        "- `docs/BACKLOG.md` — what is left\n",
        "## Never\n\n- Deploy on a Friday.\n",
        "- [Bike](bike.md) — the red one\n  - It has a flat tyre.\n",
        "| Note | Hook |\n|---|---|\n| [Bike](bike.md) | red |\n",
        "Start it with:\n\n```sh\nmake run\n```\n",
        "- [Tea](tea.md) — never with milk\n",
        "- [Bike][b] — the red one\n\n[b]: bike.md\n",
        "- The deploy key is TOKEN\n",
    ],
)
def test_no_line_of_the_index_is_lost(index):
    index = index.replace("TOKEN", fake_token())
    live = {**SOUND, "key.txt": fake_token()}
    audit = adopting({**SOUND, **NOTES, "MEMORY.md": f"# Memory\n\n{index}"}, live)
    group = build_group(audit, next(o for o in audit.offers if o.mechanism == "adopt"))
    after = {change.path: change.after.decode() for change in group.changes}
    assert set(index.split("\n")) <= set(after.pop("MEMORY.md").split("\n"))
    assert after == NOTES


def test_a_store_that_is_only_an_index():
    index = adopted({"MEMORY.md": "# Memory\n\n- CI is slow.\n"})["MEMORY.md"]
    assert index == SOUND["MEMORY.md"] + "\n## From an earlier store\n\n- CI is slow.\n"


def test_a_taken_name_is_numbered_and_its_line_follows():
    files = adopted({"MEMORY.md": "- [Chai](tea.md) — spiced\n", "tea.md": note("chai", "Chai.")})
    assert (files["tea.md"], files["tea-2.md"]) == (SOUND["tea.md"], note("chai", "Chai."))
    assert "- [Chai](tea-2.md) — spiced\n" in files["MEMORY.md"]


@pytest.mark.parametrize("live", [SOUND, {}])
def test_a_line_whose_note_is_missing_keeps_its_words(live):
    files = adopted({**NOTES, "MEMORY.md": "- [Port](port.md) — it is 8081\n"}, live)
    assert "- Port — it is 8081\n" in files["MEMORY.md"]


def test_lines_for_which_there_is_no_room_are_folded():
    facts = [f"- Service {number} listens on port {8000 + number}." for number in range(230)]
    source = {**NOTES, "MEMORY.md": "\n".join(facts)}
    files = adopted(source)
    assert set(facts) <= {line for text in files.values() for line in text.split("\n")}
    assert not [f for f in adopting(source, files).findings if f.rule == "stranded-store"]


def test_links_in_a_copy_follow_the_new_name():
    linking = note("kettle", "Boil it for [chai](tea.md#how), as [[tea]] says.")
    source = {"MEMORY.md": "", "tea.md": note("chai", "Chai."), "kettle.md": linking}
    files = adopted(source)
    assert "[chai](tea-2.md#how), as [[tea-2]] says" in files["kettle.md"]
    assert not [f for f in adopting(source, files).findings if f.rule == "stranded-store"]


def test_links_follow_a_note_that_is_here_under_another_name():
    chai = note("chai", "Chai.")
    live = indexed({"tea.md": SOUND["tea.md"], "chai.md": chai})
    files = adopted({"tea.md": chai, "kettle.md": note("kettle", "For [it](tea.md).")}, live)
    assert "For [it](chai.md)." in files["kettle.md"]
