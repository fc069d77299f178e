import pytest

from memclean.demo.bundle import unpack
from memclean.layouts.plain.layout import PLAIN
from memclean.text.tokens import estimate_tokens
from memclean.workflow.gain import tokens_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.layouts.on_disk import audit_folder
from tests.stores import NOW, audit_of, indexed, note, write_tree

FACT = "Spring tides close the slipway."


def test_a_chinese_character_is_about_a_token_and_a_latin_letter_far_less():
    assert 110 <= estimate_tokens("潮" * 100) <= 150
    assert 25 <= estimate_tokens("tide " * 20) <= 33
    assert estimate_tokens("") == 0


def test_only_the_part_of_the_index_that_loads_counts():
    lines = [f"- Berth {number} is free." for number in range(200)]
    text = "---\ntype: index\n---\n<!-- for people -->\n" + "\n".join([*lines, *["- Cut."] * 90])
    audit = audit_of({"MEMORY.md": text, "a.md": note("a", FACT * 50)})
    assert tokens_of(audit) == estimate_tokens("\n".join(lines))


def test_line_ends_and_a_bom_change_nothing():
    files = indexed({"a.md": note("a"), "b.md": note("b")})
    saved = {**files, "MEMORY.md": "\ufeff" + files["MEMORY.md"].replace("\n", "\r\n")}
    assert tokens_of(audit_of(saved)) == tokens_of(audit_of(files)) > 0


@pytest.mark.parametrize(
    ("folder", "files", "loaded"),
    [
        ("notes", {"MEMORY.md": FACT, "a.md": "Read on demand."}, FACT),
        (".hermes/memories", {"MEMORY.md": FACT, "USER.md": "Likes tea."}, f"{FACT}\nLikes tea."),
        (".codex/memories", {"MEMORY.md": FACT, "memory_summary.md": "x " * 9000}, "x " * 5000),
        (".serena/memories", {"tides.md": FACT, "ui/style.md": FACT}, "tides\nui/style"),
        ("memory-bank", {"progress.md": FACT, "extra.md": "More."}, f"More.\n{FACT}"),
        (
            "workspace",
            {
                "SOUL.md": "Be kind.",
                "MEMORY.md": "x " * 15_000,
                "memory/2026-09-14.md": "Yesterday.",
                "memory/2026-09-01.md": "Found by search only.",
            },
            "x " * 10_000 + "Be kind.\nYesterday.",
        ),
    ],
    ids=["unknown", "hermes", "codex", "serena", "cline", "openclaw"],
)
def test_each_agent_loads_its_own_part(tmp_path, folder, files, loaded):
    audit = audit_folder(write_tree(tmp_path / folder, files), PLAIN)
    assert tokens_of(audit) == estimate_tokens(loaded)


@pytest.mark.parametrize("layout", ["wiki", "schema", "state", "records"])
def test_the_other_layouts_count_their_one_start_file(home, layout):
    root = unpack(layout, home, NOW)
    audit = Workflow(Request(str(root), now=NOW, no_sessions=True), may_write=False).audit
    file = audit.store.documents.get("index.md" if layout == "schema" else "MEMORY.md")
    assert tokens_of(audit) == pytest.approx(estimate_tokens(file.text if file else ""), abs=2)
