from tests.command import ORPHANED, memclean, report
from tests.stores import indexed, note, write_tree


def test_audit_gives_the_tokens_in_text_and_json(tmp_path):
    root = write_tree(tmp_path / "memory", ORPHANED)
    tokens = report(root)["store"]["tokens"]
    assert tokens > 0
    assert f"every conversation: ~{tokens} tokens (an estimate)" in memclean("audit", root).out


def test_the_summary_and_the_export_open_with_before_and_after(tmp_path):
    root, export = write_tree(tmp_path / "memory", ORPHANED), tmp_path / "review.md"
    before = report(root)["store"]["tokens"]
    out = memclean("fix", root, "--export", export, answers="y\n").out
    after = report(root)["store"]["tokens"]
    assert after > before
    summary = out[out.rindex(str(root)) :].splitlines()
    assert summary[2].split()[-2:] == [f"~{before}", f"~{after}"]
    assert export.read_text().splitlines()[4].endswith(f"| \\~{before} | \\~{after} |")


def test_the_summary_of_a_long_sitting_fits_a_screen(tmp_path):
    words = [f"berth{number}" for number in range(30)]
    files = indexed({f"{word}.md": note(word, f"{word}a {word}b.") for word in words})
    files |= {f"{word} (conflicted copy).md": files[f"{word}.md"] for word in words}
    files |= {f"{word}-2.md": files[f"{word}.md"] for word in words}
    root = write_tree(tmp_path / "memory", files)
    out = memclean("fix", root, "--no-sessions", answers="y\nn\n" * 40).out
    summary = out[out.rindex(str(root)) :].splitlines()
    assert "memclean history lists all" in "".join(summary)
    assert sum(1 + len(line) // 80 for line in summary) < 24
