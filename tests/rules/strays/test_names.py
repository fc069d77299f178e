import pytest

from memclean.rules.strays.names import StrayKind, is_stray, leftover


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
        ("a.md.tmp", StrayKind.TEMP),
        ("a.md.tmp.4127.1767225600123", StrayKind.TEMP),
        (".a.md.x81k.tmp", StrayKind.TEMP),
        (".syncthing.a.md.tmp", StrayKind.TEMP),
        ("a.md___jb_tmp___", StrayKind.TEMP),
        (".a.md.swp", StrayKind.SWAP),
        ("#a.md#", StrayKind.SWAP),
        (".#a.md", StrayKind.SWAP),
        ("a.md~", StrayKind.BACKUP),
        ("a.md.~2~", StrayKind.BACKUP),
        ("a.md.orig", StrayKind.BACKUP),
        ("a.md.bak-20260301", StrayKind.BACKUP),
        ("a.sync-conflict-20260301-101500-ABCDEFG.md", StrayKind.CONFLICT),
        ("a (laptop's conflicted copy 2026-03-01).md", StrayKind.CONFLICT),
        ("a (conflicted copy 2026-03-01 (1)).md", StrayKind.CONFLICT),
        ("a (Case Conflict).md", StrayKind.CONFLICT),
        ("a_conflict-20260301-101500.md", StrayKind.CONFLICT),
        ("a_REMOTE_4127.md", StrayKind.CONFLICT),
        ("a-DESKTOP-4F7K2QZ.md", StrayKind.CONFLICT),
        ("a 2.md", StrayKind.LOOKALIKE),
        ("a (1).md", StrayKind.LOOKALIKE),
        ("a - Copy.md", StrayKind.LOOKALIKE),
    ],
)
def test_a_leftover_names_its_original(name, kind):
    assert leftover(f"sub/{name}") == (kind, "sub/a.md")


def test_a_temp_file_need_not_name_one():
    assert leftover(".tmp.Xk29aB") == (StrayKind.TEMP, None)
