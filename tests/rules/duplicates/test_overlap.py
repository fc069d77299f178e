from tests.stores import audit_of, found, indexed, note


def overlaps(*bodies):
    return found("overlap", indexed({f"n{at}.md": note("n", b) for at, b in enumerate(bodies)}))


def test_leaves_unrelated_notes_alone():
    assert not overlaps("Sessions are cached in Redis.", "Invoices are rounded to whole cents.")


def test_leaves_duplicates_to_their_own_rule():
    assert not overlaps("Invoices are rounded to cents.", "Invoices are rounded to cents.")


def test_gives_no_verdict_and_offers_a_merge_without_preselecting_it():
    bodies = (
        "The staging database listens on port 5433.",
        "Tunnel to reach staging's database port.",
    )
    audit = audit_of(indexed({"a.md": note("a", bodies[0]), "b.md": note("b", bodies[1])}))
    [finding] = [finding for finding in audit.findings if finding.rule == "overlap"]
    assert finding.message.startswith("Shares terms (database, port, staging) with b.md.")
    offers = audit.offers_for(finding)
    assert [offer.choice for offer in offers][:3] == ["keep left", "keep right", "combine"]
    assert audit.preselected([finding], offers) is None


def test_lists_one_pair_for_ten_notes():
    bodies = [
        text.format(n)
        for n in range(30)
        for text in ("Quay{0} has berth{0} for ship{0}.", "Moor ship{0} at berth{0} of quay{0}.")
    ]
    assert len(overlaps(*bodies)) == 6


def test_feedback_comes_before_project_notes_that_are_as_close():
    files = {
        f"{kind}-{side}.md": note(
            "n", f"{kind}x {kind}y {kind}z {side}{kind} own{side}{kind}", type
        )
        for kind, type in (("alder", "project"), ("birch", "feedback"))
        for side in "ab"
    }
    assert [f.path for f in found("overlap", indexed(files))] == ["birch-a.md", "alder-a.md"]
