import pytest

from memclean.edits.entries import remove_offer
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer, delete_offer, supersede
from memclean.store.passages import store_passages
from tests.indexes import applied, audit, index_of, store_with

A, B = "- [A](a.md) — a hook\n", "- [B](b.md) — b's hook\n"
KEPT = f"# Memory\n\n## Rules\n{A}"
MERGE = Offer("merge", "", (), lambda draft, _: supersede(draft, ["b.md"], "a.md"))


@pytest.mark.parametrize("offer", [archive_offer("b.md"), delete_offer("b.md")])
@pytest.mark.parametrize(
    ("index", "left"),
    [
        (f"{KEPT}\n## Old\n{B}", KEPT),
        (f"# Memory\n\n## Old\n\n{B}\n---\n\n## Rules\n{A}", KEPT),
        (f"{KEPT}\n## Old\n\n### Older\n{B}\n### Oldest\n{B}", KEPT),
        (f"{KEPT}\n### Old\n{B}\n### Older\n{B}", KEPT),
        (f"{KEPT}\n**Old**\n{B}", KEPT),
        (f"{KEPT}\n## Old\n| Note | Hook |\n|---|---|\n| [B](b.md) | old |\n", KEPT),
        (f"{KEPT}\n## Old\n{B}".replace("\n", "\r\n"), KEPT.replace("\n", "\r\n")),
        (f"# Memory\n{B}", "# Memory\n"),
        (f"{KEPT}{B}\n## Later\n", f"{KEPT}\n## Later\n"),
        (f"## Old\nNever force-push.\n\n{B}", "## Old\nNever force-push.\n\n"),
        (f"## [A](a.md)\n{B}", "## [A](a.md)\n"),
    ],
)
def test_a_heading_goes_with_its_last_entry(offer, index, left):
    assert index_of(applied(store_with(index, "a", "b"), offer)) == left


def test_a_heading_goes_with_the_last_of_its_facts():
    files = store_with(
        f"{KEPT}\n## Tides\n- Spring tides close the slipway.\n- Neaps do not.\n", "a"
    )
    facts = [p for p in store_passages(audit(files).store) if p.text.startswith(("- S", "- N"))]
    assert index_of(applied(files, remove_offer(facts, ()))) == KEPT


def test_a_heading_goes_with_a_note_that_is_merged_away():
    assert index_of(applied(store_with(f"{KEPT}\n## Old\n{B}", "a", "b"), MERGE)) == KEPT
