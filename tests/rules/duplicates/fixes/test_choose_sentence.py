from dataclasses import replace

import pytest

from memclean.audit.groups import build_group
from memclean.model.finding import Clue
from memclean.rules.duplicates.conflict import CONFLICT
from memclean.rules.duplicates.fixes.choose_sentence import (
    holding_offer,
    sides_of,
    sure_losers,
    words_lost,
)
from memclean.rules.duplicates.fixes.summaries import summaries_of
from tests.stores import audit_of, indexed, note


def test_a_hook_never_gets_the_words_of_another_note():
    index = (
        "- [Old](a.md) — always squash merge pull requests into main\n"
        "- [New](b.md) — never squash merge pull requests into main\n"
    )
    notes = {"a.md": note("Old", "Reverts stay simple."), "b.md": note("New", "It helps bisect.")}
    audit = audit_of({"MEMORY.md": index, **notes})
    [conflict] = [finding for finding in audit.findings if finding.rule == "conflict"]
    holds = next(side for side in sides_of(audit.store, conflict) if "never" in side.text)
    losers = [side for side in sides_of(audit.store, conflict) if side != holds]
    group = build_group(audit, holding_offer(audit.store, conflict, holds, losers))
    [change] = group.changes
    assert change.after.decode().splitlines() == ["- [Old](a.md)", index.splitlines()[1]]
    assert "a.md is unchanged, and may still say it." in group.remarks


def settled(body, *quotes, agrees=(), holds="Never squash the commits before merging a branch."):
    """The body of a.md once `holds` has won over the quotes, or None if it is archived."""
    files = {
        "a.md": note("A", body),
        "b.md": note("B", "Never squash the commits before merging a branch."),
        "c.md": note("C", "Always squash the commits before merging a branch."),
    }
    audit = audit_of(indexed(files))

    def clue(quote):
        path = next(path for path, text in files.items() if quote in text)
        line = files[path].partition(quote)[0].count("\n") + 1
        return Clue(" ".join(quote.split()), path=path, line=line)

    conflict = next(finding for finding in audit.findings if finding.rule == "conflict")
    conflict = replace(conflict, evidence=tuple(map(clue, (holds, *quotes, *agrees))))
    offer = holding_offer(audit.store, conflict, clue(holds), [*map(clue, quotes)])
    group = build_group(audit, offer)
    after = next(change.after for change in group.changes if change.path == "a.md")
    return after and after.decode().partition("\n---\n")[2].removesuffix("\n")


@pytest.mark.parametrize(
    ("body", "quotes", "rest"),
    [
        ("Use git. Flatten it. Tag it.", ["Flatten"], "Use git. Tag it."),
        ("Use git.\nFlatten\nit. Always.", ["Flatten\nit. Always"], "Use git."),
        ("Use git. **Flatten it. Yes.** Tag it.", ["Flatten"], "Use git. Tag it."),
        ("Use git.\n\n- Flatten it. Tag it.\n- Push.", ["Flat"], "Use git.\n\n- Tag it.\n- Push."),
        (
            "Use git.\n\n- Flat.\n- Tag. Push.\n- Tag.",
            ["Flat.\n- Tag"],
            "Use git.\n\n- Push.\n- Tag.",
        ),
        ("Use git. Flatten it.\n\nTag it. Push.", ["it.\n\nTag"], "Use git.\n\nPush."),
        ("Use git.\n\n- Ship:\n  - Flatten it.\n  - Go.", ["Flat"], "Use git.\n\n- Ship:\n  - Go."),
        (
            "Use git.\n\n| a |\n|---|\n| Flat. Yes |\n| b |",
            ["Flat"],
            "Use git.\n\n| a |\n|---|\n| b |",
        ),
        (
            "Use git.\n\n**Why:** Flat is tidy.\n**How to apply:** Tag it. Flatten it.",
            ["Flat is tidy.", "Flatten it."],
            "Use git.\n\n**How to apply:** Tag it.",
        ),
        (
            "Use git.\n\n- **Flat commits.** Keep commits flat.\n- Go.",
            ["commits flat"],
            "Use git.\n\n- Go.",
        ),
        ("Use git.\n\n**Tag it.** Keep commits flat.", ["commits flat"], "Use git.\n\n**Tag it.**"),
        ("Go. Flatten it; the CI host is blue. Tag.", ["Flatten"], "Go. The CI host is blue. Tag."),
        ("Go. CI runs nightly; flatten it. Tag.", ["flatten"], "Go. CI runs nightly. Tag."),
        ("Go. Flatten it; that keeps history tidy. Tag.", ["Flatten"], "Go. Tag."),
        ("Go. Flatten it (small ones; large branches too). Tag.", ["Flatten"], "Go. Tag."),
        ("Flatten it. That is tidy.\n\n**Why:** Reverts.", ["Flatten"], None),
    ],
)
def test_only_the_quoted_sentences_go_unless_one_makes_the_notes_point(body, quotes, rest):
    assert settled(body, *quotes) == rest


def test_a_note_that_contradicts_itself_keeps_the_sentence_that_holds():
    assert settled("Flatten it. Keep each one.", "Flatten it.", holds="Keep") == "Keep each one."


def test_a_note_with_a_sentence_that_agrees_is_not_archived():
    assert settled("Flatten it. Keep each one.", "Flatten it.", agrees=["Keep"]) == "Keep each one."


def test_a_cut_keeps_the_notes_age_and_quotes_what_may_say_the_same():
    body = "Git.\n\n**Squash the commits.** Always squash commits first. Tag.\n\n**Push it.** Yes."
    text = note("A", body).replace("About A", "Commits are squashed")
    audit = audit_of(indexed({"a.md": text, "b.md": note("B", "Keep each commit.")}))
    loser = Clue("Always squash commits first.", path="a.md", line=text.count("\n") - 2)
    holds = Clue("Keep each commit.", path="b.md", line=6)
    conflict = CONFLICT.finding("a.md", "They disagree.", evidence=(loser, holds))
    group = build_group(audit, holding_offer(audit.store, conflict, holds, [loser]))
    assert list(group.remarks) == [
        "The lead-in of a.md stays, and may say the same: “Squash the commits.”",
    ]
    assert group.changes[0].time == audit.store.documents["a.md"].file.mtime


def test_an_index_entry_of_prose_keeps_its_other_sentences_and_its_link():
    index = (
        "- Flatten each branch. Reverts are covered in [the notes](a.md) too.\n- [B](b.md) — b\n"
    )
    audit = audit_of({"MEMORY.md": index, "a.md": note("A"), "b.md": note("B", "Keep commits.")})
    loser = Clue("Flatten each branch.", path="MEMORY.md", line=1)
    holds = Clue("Keep commits.", path="b.md", line=6)
    conflict = CONFLICT.finding("MEMORY.md", "They disagree.", evidence=(loser, holds))
    [change] = build_group(audit, holding_offer(audit.store, conflict, holds, [loser])).changes
    assert change.after.decode() == index.replace("Flatten each branch. ", "")


CHROME = "Card chrome is for widgets only"
PADDING = ("Card padding is 16 points.", "Card padding is 12 points.")
SQUASH = ("Squash commits before a merge.", "Never squash commits before a merge.")


@pytest.mark.parametrize(
    ("description", "lost", "holds", "rest"),
    [
        (CHROME, f"{CHROME}, with padding 16.", "Card padding is 12.", None),
        (CHROME, f"{CHROME}, with round corners.", "Cards have square corners.", None),
        ("Card padding in points", *PADDING, None),
        ("Card padding is 16 points, and dialogs scroll under sticky headers", *PADDING, None),
        ("Sign commits before a merge", *SQUASH, None),
        ("Card padding is 16 points. Card padding is even.", *PADDING, "Card padding is even."),
        ("Commits are squashed before merging", *SQUASH, ""),
    ],
)
def test_only_what_surely_repeats_the_losing_claim_starts_ticked(description, lost, holds, rest):
    store = audit_of(indexed({"a.md": note("A", lost, description=description)})).store
    gone, right = [Clue(lost, path="a.md", line=6)], Clue(holds, path="b.md", line=6)
    summaries = [s for s in summaries_of(store, "a.md", right, gone, gone) if s.kind != "hook"]
    assert [s.rest for s in summaries if s.is_repeat] == ([] if rest is None else [rest])


@pytest.mark.parametrize(
    ("body", "lost", "stranded"),
    [
        ("Use git. Flatten all, and tag. Push daily.", "Flatten all, and tag.", None),
        ("Use git. Flatten all; pagers stay on. It helps.", "Flatten all", None),
        ("Use git. Flatten all —\nalways. Checked it twice.", "Flatten all — always.", "Checked"),
        ("Use git. Flatten all.\n\n**Why:** That is tidy.", "Flatten all.", "**Why:** That"),
        ("Use git. Flatten all.\n\nThis keeps order.", "Flatten all.", "This keeps"),
    ],
)
def test_the_words_that_go_are_named_and_so_is_what_refers_to_them(body, lost, stranded):
    text = note("A", body)
    audit = audit_of(indexed({"a.md": text, "b.md": note("B", "Keep merges.")}))
    side = Clue("Flatten", path="a.md", line=text.partition("Flatten")[0].count("\n") + 1)
    holds = Clue("Keep merges.", path="b.md", line=side.line)
    assert words_lost(audit.store, side, [holds]) == lost
    conflict = CONFLICT.finding("a.md", "They differ.", evidence=(holds, side))
    remarks = build_group(audit, holding_offer(audit.store, conflict, holds, [side])).remarks
    said = [remark for remark in remarks if "may refer" in remark]
    assert [f"“{stranded}" in remark for remark in said] == ([True] if stranded else [])


def test_a_hook_keeps_no_statement_whose_subject_goes():
    lost = "Always squash the commits before merging a branch."
    index = f"- [A](a.md) — {lost} This is the right solution for noisy history. Tag releases.\n"
    store = audit_of({"MEMORY.md": index, "a.md": note("A", lost)}).store
    holds, gone = (
        Clue(lost.replace("Always", "Never"), path="b.md"),
        Clue(lost, path="a.md", line=6),
    )
    [hook] = summaries_of(store, "a.md", holds, [gone], [holds, gone])
    assert hook.rest == "Tag releases."
    assert "right solution" in hook.gone


def test_a_quote_that_is_only_context_does_not_start_ticked():
    texts = [
        "Deploy the ferry on Fridays.",
        "The ferry is our booking app.",
        "We deploy the ferry on Fridays.",
    ]
    claim, context, again = (Clue(text, path="a.md", line=n) for n, text in enumerate(texts, 6))
    holds = Clue("Never deploy the ferry on Fridays.", path="b.md", line=6)
    assert sure_losers([claim, context, again], holds) == [claim, again]
