from tests.stores import found, indexed, note


def overlaps(*bodies):
    return found("overlap", indexed({f"n{at}.md": note("n", b) for at, b in enumerate(bodies)}))


def test_leaves_unrelated_notes_alone():
    assert not overlaps("Sessions are cached in Redis.", "Invoices are rounded to whole cents.")


def test_leaves_duplicates_to_their_own_rule():
    assert not overlaps("Invoices are rounded to cents.", "Invoices are rounded to cents.")


def test_an_unsure_conflict_is_an_overlap_with_both_sentences():
    bodies = ("The staging database listens on port 5433.", "The CI database listens on port 5432.")
    [finding] = overlaps(*bodies)
    assert "% similar" in finding.message
    assert tuple(clue.text for clue in finding.evidence) == bodies


def test_a_series_does_not_list_all_its_pairs():
    listed = overlaps(*(f"Sprint {n} retro: the team wants shorter meetings." for n in range(12)))
    assert 0 < len(listed) <= 12
