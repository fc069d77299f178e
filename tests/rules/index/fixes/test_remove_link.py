import pytest

from memclean.audit.groups import build_group
from tests.indexes import audit, index_of, store_with
from tests.stores import groups_of, repaired

A = "- [A](a.md) — a hook\n"
FACT = "the staging database listens on port 5433, " * 4


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("- [Gone](gone.md) — a hook\n", ""),
        ("- See [Gone](gone.md) for more.\n", ""),
        ("- `gone.md` — a hook\n", ""),
        ("- [[gone]], [[lost]]\n", ""),
        ("- [Gone][g] — a hook\n\n[g]: gone.md\n", "\n"),
        ("| T | F |\n|---|---|\n| Gone | [x](gone.md) |\n", "| T | F |\n|---|---|\n"),
        ("- [B](b.md) / [Gone](gone.md) / [C](c.md)\n", "- [B](b.md) / [C](c.md)\n"),
        ("- [Gone](gone.md), [B](b.md), [Lost](lost.md) — both\n", "- [B](b.md) — both\n"),
        ("- [Gone](gone.md) — replaces [B](b.md)\n", "- Gone — replaces [B](b.md)\n"),
        ("- [Gone](gone.md) — https://example.com\n", "- Gone — https://example.com\n"),
        ("- Deploys need the VPN ([runbook](gone.md))\n", "- Deploys need the VPN (runbook)\n"),
        ("- See [Ports](gone.md). Staging is 5433.\n", "- Ports. Staging is 5433.\n"),
        (f"- [db_port.md](db_port.md) — {FACT}\n", f"- db_port — {FACT}\n"),
        ("- See [Ports](gone.md) for all. One is 5433.\n", "- See Ports for all. One is 5433.\n"),
        ("\nDeploy as\n[the runbook](gone.md) says.\n", "\nDeploy as\nthe runbook says.\n"),
        ("\n[The runbook](gone.md) wants\na VPN.\n", "\nThe runbook wants\na VPN.\n"),
        ("\n[B](b.md) — one\n[Gone](gone.md) — two\n", "\n[B](b.md) — one\n"),
        ("- [Gone](gone.md)\n  - a detail\n", "- Gone\n  - a detail\n"),
    ],
)
def test_only_what_belongs_to_the_link_goes(lines, left):
    after = repaired(audit(store_with(A + lines, "a", "b", "c")), "remove-link")
    assert index_of(after) == A + left


def test_an_unticked_link_stays():
    before = audit(store_with("- [X](x.md)\n- [Y](y.md)\n"))
    group = build_group(before, before.offers[0], unticked={before.findings[0].id})
    assert group.changes[0].after == b"- [X](x.md)\n"


def test_it_relies_on_the_note_staying_away():
    (group,) = groups_of(audit(store_with("- [X](x.md)\n")), "remove-link")
    assert group.relies_on == (("x.md", None),)


def test_other_bytes_survive():
    index = b"- [A](a.md) \x97 caf\xe9\r\n- [X](x.md)\r\n- a fact"
    after = repaired(audit(store_with(index, "a")), "remove-link")
    assert after["MEMORY.md"] == b"- [A](a.md) \x97 caf\xe9\r\n- a fact"
