from tests.agents.folders import FACT, audit, rules


def test_asks_for_no_index_and_no_frontmatter(tmp_path):
    assert not audit(tmp_path, {"tests.md": FACT, "style/tabs.md": "Indent with tabs.\n"}).findings


def test_finds_duplicates_but_takes_no_leftover_for_a_page(tmp_path):
    result = audit(tmp_path, {"a.md": FACT, "b.md": FACT, "a (conflicted copy).md": FACT})
    assert sorted(rules(result)) == ["near-duplicate", "stray-file"]
    assert [page.path for page in result.store.memories] == ["a.md", "b.md"]
