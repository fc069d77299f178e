from click.testing import CliRunner

from scripts.review_order import main, shares_behind
from tests.projects import commit
from tests.stores import indexed, note


def test_a_tie_counts_half():
    scores = {"wanted": (1,), "tied": (1,), "behind": (0,), "ahead": (2,), "last": (0,)}
    assert shares_behind(scores, {"wanted"}, scores.keys() - {"wanted"}) == [0.625]


def test_a_store_is_audited_as_it_stood_before_the_clean_up(tmp_path):
    files = indexed({"a.md": note("a", "Tea."), "b.md": note("b", "Bikes.", status="retired")})
    clone = tmp_path / "team+app"
    parent = commit(clone, {f"memory/{path}": text for path, text in files.items()})
    commit(clone, delete=["memory/b.md"])
    rows = [
        "repository\tstore path\tparent commit\tfile\tfate",
        f"team/app\tmemory\t{parent}\tb.md\tdeleted",
        f"team/other\tmemory\t{parent}\ta.md\tdeleted",
    ]
    (tmp_path / "cleanups.tsv").write_text("\n".join(rows))
    output = CliRunner().invoke(main, [str(tmp_path / "cleanups.tsv"), str(clone)]).output
    assert "in 1 of 2 clean-ups" in output
    assert "| Removed | 1 | 1.00 | 0.50 |" in output
