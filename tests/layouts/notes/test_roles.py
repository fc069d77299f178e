import pytest

from memclean.layouts.notes.roles import classify
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.store import Role
from tests.stores import note

LIST = "# Topics\n- [A](a.md) — a hook\n- [B](b.md) — a hook\n"


@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("a.md", note("a"), Role.NOTE),
        ("sub/A.MD", "No frontmatter.", Role.NOTE),
        ("a.md", note("a", LIST), Role.NOTE),
        ("a.md", "# A\nOne fact.\n\nAnother.\n- [B](b.md)\n", Role.NOTE),
        ("memory-leak.md", note("leak"), Role.NOTE),
        ("search-index.md", note("search", "Rebuilt nightly, see [B](b.md)."), Role.NOTE),
        ("schema.md", note("The database schema"), Role.NOTE),
        ("2026-03-01-outage.md", note("outage"), Role.NOTE),
        ("Memory.md", LIST, Role.INDEX),
        ("agent/MEMORY.md", LIST, Role.SUBINDEX),
        ("topics.md", LIST, Role.SUBINDEX),
        ("retros/index.md", note("Retros", LIST), Role.SUBINDEX),
        ("MEMORY-toolchain.md", "Prose that was moved.", Role.SUBINDEX),
        ("logs/2026-03-01.md", "Did things.", Role.LOG),
        ("archive/a.md", note("a"), Role.ARCHIVED),
        ("archive/a.md.archived", note("a"), Role.ARCHIVED),
        ("48213377.md", note("a"), Role.NOTE),
        ("2026-13-40.md", note("a"), Role.NOTE),
        ("20260314.md", "Did things.", Role.LOG),
        ("14.03.2026.md", "Did things.", Role.LOG),
        ("14-Mar-2026.md", "Did things.", Role.LOG),
        ("README.md", LIST, Role.OTHER),
        ("SCHEMA.md", note("example"), Role.OTHER),
        ("_template.md", note("example"), Role.OTHER),
        (".obsidian/a.md", note("a"), Role.OTHER),
        ("steering/stack.md", "---\nscope: stack\n---\nPython.", Role.OTHER),
        ("MEMORY 2.md", LIST, Role.OTHER),
        ("a (conflicted copy).md", note("a"), Role.OTHER),
        ("state.json", "{}", Role.OTHER),
    ],
)
def test_role(path, text, role):
    assert classify(Document(path, StoreFile(text.encode()))) is role
