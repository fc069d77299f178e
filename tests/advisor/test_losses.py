"""What a draft's preview must not call unsourced."""

from datetime import UTC, datetime

import pytest

from memclean.advisor.losses import remarks_on
from memclean.model.evidence import Evidence
from memclean.model.opinion import Edit, Opinion, OpinionKind
from memclean.model.project import Commit, Project
from memclean.store.draft import Draft
from tests.stores import audit_of, indexed, note

COMMIT = Commit("41c07fe9" + "0" * 32, datetime(2026, 3, 4, tzinfo=UTC), "Drop the kettle")


def alarms(old, new):
    files = indexed({"tea.md": note("tea", old)})
    store = audit_of(files, evidence=Evidence(project=Project("/p", commits=(COMMIT,)))).store
    draft = Draft(store)
    draft.write("tea.md", note("tea", new))
    opinion = Opinion(OpinionKind.STALE, "", (), "x", (Edit("tea.md", old, new),))
    return [
        r
        for r in map(str, remarks_on(draft, opinion, ()))
        if r.startswith(("No source", "Loses code"))
    ]


@pytest.mark.parametrize("cited", ["41c07fe", "`41c07fe9`", "41c07fe, 2026-03-04"])
def test_a_commit_of_the_project_has_a_source(cited):
    assert alarms("Boil it.", f"Boil it ({cited}).") == []


def test_a_hash_that_only_starts_like_a_commit_has_none():
    assert alarms("Boil it.", "Boil it (41c07fe1).") == ["No source has hashes: 41c07fe1"]


@pytest.mark.parametrize(
    ("wrapped", "code"), [("brew\n  --hot", "brew --hot"), ("bin/\n  brew", "bin/brew")]
)
def test_wrapped_code_is_the_same_code(wrapped, code):
    assert alarms(f"- Run `{wrapped}` or `pour`.", f"- Run `{code}` or `pour`.") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Use SLATE_30 for lids.", "Use `SLATE_30` for lids."),
        ("Use `SLATE_30`.", "Use **SLATE\\_30**."),
        ("Run brew\n--hot first.", "Run `brew --hot` first."),
        ("Call `Pot.fill()`.", "Call `Pot.fill()`. `fill()` is slow, like all of `Pot`."),
        ("Call `Pot.fill(cups)`; `fill()` is slow.", "Call `Pot.fill(cups)`."),
        ("Steep 3 times.", "Steep `3` times."),
        ("蓋はSLATE_30です。", "蓋は`SLATE_30`です。"),
    ],
)
def test_code_is_known_without_backticks_and_in_a_longer_span(old, new):
    assert alarms(old, new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SLATE_30", "SLATE_3"),
        ("pour 3.5", "pour 3"),
        ("--low-heat", "--low"),
        ("cold-brew", "brew"),
        ("tea.toml.bak", "tea.toml"),
        ("Lid", "lid"),
        ("on", "off"),
        ("true", "false"),
        ("2", "7"),
    ],
)
def test_a_changed_value_is_told_both_ways(old, new):
    rest = "It is true that 7 went off on 2 false alarms."
    said = alarms(f"Set `{old}`. {rest}", f"Set `{new}`. {rest}")
    assert said[:2] == [f"Loses code: `{old}`", f"No source has code: `{new}`"]


def remarks(old, new):
    files = indexed({"tea.md": note("tea", old), "green_tea.md": note("green", "Steep briefly.")})
    draft = Draft(audit_of(files).store)
    draft.write("tea.md", note("tea", new))
    opinion = Opinion(OpinionKind.STALE, "", (), "x", (Edit("tea.md", old, new),))
    return "\n".join(map(str, remarks_on(draft, opinion, ())))


@pytest.mark.parametrize("form", ["`{}.md`", "`{}`", "[[{}]]", "[it]({}.md)"])
def test_a_note_that_exists_needs_no_source(form):
    assert "No source has" not in remarks("Boil.", f"Boil, as in {form.format('green_tea')}.")
    assert "No source has" in remarks("Boil.", f"Boil, as in {form.format('black_tea')}.")


def test_a_loss_is_never_a_label_or_a_lone_word():
    rest = "the kettle off before the water boils over."
    assert f"“Turn {rest}”" in remarks(f"Turn {rest}", f"Switch {rest}")
    assert "Loses no sentence" in remarks(f"**Why:** Turn {rest}", f"Turn {rest}")
