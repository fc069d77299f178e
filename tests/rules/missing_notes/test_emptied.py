import pytest

from tests.command import apply, findings
from tests.stores import indexed, note, write_tree
from tests.workbench import Workbench

FACTS = ["Drinks tea.", "Cycles.", "Reads Go.", "Owns a cat.", "Works late.", "Likes maps."]
BULLETS = "# Facts\n" + "".join(f"- {fact}\n" for fact in FACTS)


def overwritten(tmp_path, files, text):
    bench = Workbench(tmp_path / "memory", files)
    bench.take()
    write_tree(bench.root, {"MEMORY.md": text})
    return bench


@pytest.mark.parametrize(
    ("old", "new", "restored"),
    [
        ("\n§\n".join(FACTS), "Has moved.", "\n§\n".join([*FACTS, "Has moved."])),
        (BULLETS, "# Facts\n- Cycles.\n- Has moved.\n", BULLETS + "- Has moved.\n"),
        (BULLETS, "", BULLETS),
    ],
)
def test_lost_entries_come_back_and_new_ones_stay(tmp_path, old, new, restored):
    bench = overwritten(tmp_path, {"MEMORY.md": old}, new)
    # A later snapshot must not make it forget.
    bench.take()
    [finding] = findings("files-vanished", bench.root)
    assert finding["message"].startswith("Has lost ")
    apply("restore", bench.root)
    assert (bench.root / "MEMORY.md").read_text() == restored
    assert not findings("files-vanished", bench.root)


def test_the_hook_of_a_deleted_note_does_not_come_back(tmp_path):
    files = indexed({f"n{at}.md": note(f"n{at}", fact) for at, fact in enumerate(FACTS)})
    bench = Workbench(tmp_path / "memory", files)
    bench.take()
    bench.apply({"n5.md": None})
    write_tree(bench.root, {"MEMORY.md": ""})
    apply("restore", bench.root)
    assert (bench.root / "MEMORY.md").read_text().splitlines() == files["MEMORY.md"].splitlines()[
        :5
    ]


def test_entries_that_moved_to_a_note_are_not_lost(tmp_path):
    bench = overwritten(tmp_path, {"MEMORY.md": BULLETS}, "- [Facts](facts.md) — all\n")
    write_tree(bench.root, {"facts.md": note("facts", BULLETS)})
    assert not findings("files-vanished", bench.root)


def test_what_memclean_cut_or_a_note_that_was_shortened_is_not_reported(tmp_path):
    bench = Workbench(tmp_path / "memory", {"MEMORY.md": BULLETS, "a.md": note("a", BULLETS * 2)})
    bench.apply({"MEMORY.md": "- Cycles.\n"})
    write_tree(bench.root, {"a.md": note("a")})
    assert not findings("files-vanished", bench.root)
