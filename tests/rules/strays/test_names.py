import pytest

from memclean.rules.strays.names import Kind, is_stray, leftover


@pytest.mark.parametrize(
    "name",
    [
        "deploy.md",
        "feedback_merge-conflict-policy.md",
        "conflict.md",
        "backup.md",
        "db.backup.strategy.md",
        "v1.2.old-api.md",
        "use_tmp_dir.md",
        "merging (conflict rules).md",
        "project_local_2026.md",
        "phase 2.md",
        "ad copy.md",
        ".consolidate-lock",
        "MEMORY.md.lock",
        "diagram.png",
    ],
)
def test_an_ordinary_name_is_no_stray(name):
    assert not is_stray(name)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.md.tmp", Kind.TEMP),
        ("a.md.tmp.4127.1767225600123", Kind.TEMP),
        (".a.md.x81k.tmp", Kind.TEMP),
        (".syncthing.a.md.tmp", Kind.TEMP),
        ("a.md___jb_tmp___", Kind.TEMP),
        (".a.md.swp", Kind.SWAP),
        ("#a.md#", Kind.SWAP),
        (".#a.md", Kind.SWAP),
        ("a.md~", Kind.BACKUP),
        ("a.md.~2~", Kind.BACKUP),
        ("a.md.orig", Kind.BACKUP),
        ("a.md.bak-20260301", Kind.BACKUP),
        ("a.sync-conflict-20260301-101500-ABCDEFG.md", Kind.CONFLICT),
        ("a (laptop's conflicted copy 2026-03-01).md", Kind.CONFLICT),
        ("a (conflicted copy 2026-03-01 (1)).md", Kind.CONFLICT),
        ("a (Case Conflict).md", Kind.CONFLICT),
        ("a_conflict-20260301-101500.md", Kind.CONFLICT),
        ("a_REMOTE_4127.md", Kind.CONFLICT),
        ("a-DESKTOP-4F7K2QZ.md", Kind.CONFLICT),
        ("a 2.md", Kind.LOOKALIKE),
        ("a (1).md", Kind.LOOKALIKE),
        ("a - Copy.md", Kind.LOOKALIKE),
    ],
)
def test_a_leftover_names_its_original(name, kind):
    assert leftover(f"sub/{name}") == (kind, "sub/a.md")


def test_a_temp_file_need_not_name_one():
    assert leftover(".tmp.Xk29aB") == (Kind.TEMP, None)
