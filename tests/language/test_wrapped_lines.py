import pytest

from memclean.language.splitting import runs_on

FULL = "The importer reads every booking of the studio before it calls"


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Ask", "before a release."),
        (FULL, "Stripe."),
        (FULL, "**the ledger** itself."),
        ("It was a present from", "Aunt Mo."),
    ],
)
def test_a_wrapped_line_runs_on(above, line):
    assert runs_on(above, line)


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Likes green tea", "Uses vim"),
        (f"# {FULL}", "then some prose"),
        (f"{FULL} it.", "**Tag it.** Then push."),
        *((FULL, line) for line in ("", "- An item", "**Why:** speed", "Why: speed", "```", "| a")),
    ],
)
def test_a_line_of_its_own_does_not(above, line):
    assert not runs_on(above, line)
