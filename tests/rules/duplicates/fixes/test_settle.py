"""What a merge on the topic screen gives when the person only chooses the note that stays."""

import re

import pytest

from memclean.rules.duplicates.fixes.closest_parts import closest_parts
from memclean.rules.duplicates.fixes.note_parts import parts_of
from memclean.rules.duplicates.fixes.settle import Settlement
from memclean.rules.duplicates.nearest import topic_of
from memclean.store.draft import Draft
from memclean.store.passages import as_note
from tests.stores import audit_of, document_of, indexed, note

RULE = "Always squash the commits before a merge."


def chosen(*bodies):
    paths = ["feedback_git.md", "pull_requests.md", "reviews.md"][: len(bodies)]
    files = {path: note(path[:-3], body) for path, body in zip(paths, bodies, strict=True)}
    store = audit_of(indexed(files | {"other.md": note("other")})).store
    members = [as_note(store.documents[path]) for path in paths]
    settlement = Settlement(store, topic_of(store, members), is_picked=True)
    settlement.choose(paths[0])
    return settlement


def merged(settlement):
    draft = Draft(settlement.store)
    settlement.offer().plan(draft, ())
    return draft.document(settlement.stays).body.strip()


@pytest.mark.parametrize(
    ("other", "taken"),
    [
        (RULE, ""),
        ("Squash commits before a merge.", ""),
        ("Never squash the commits before a merge.", ""),
        ("SUPERSEDED: no longer true.\n\nTag each release.", ""),
        (f"{RULE}\n\nTag each release.", "Tag each release."),
        ("A merge wants its commits squashed first.", ""),
        ("Sign the commits with the release key.", "Sign the commits with the release key."),
        (f"On main:\n- {RULE}", ""),
        (f"On main:\n- {RULE}\n- Tag it.", "On main:\n- Tag it."),
    ],
)
def test_takes_what_the_note_neither_says_nor_opposes(other, taken):
    assert merged(chosen(RULE, other)).replace(":\n\n", ":\n") == f"{RULE}\n\n{taken}".strip()


def test_what_two_notes_say_is_taken_once_whichever_joins():
    settlement = chosen(RULE, "Tag it.", "Tag it.\n\nAsk Sam.")
    settlement.toggle(parts_of(settlement.notes[2])[1])
    assert merged(settlement) == f"{RULE}\n\nTag it."
    settlement.set_apart("pull_requests.md")
    assert merged(settlement) == f"{RULE}\n\nTag it."
    settlement.set_apart("pull_requests.md")
    assert merged(settlement) == f"{RULE}\n\nTag it."


def test_numbered_lists_count_on():
    settlement = chosen("8. Fetch.\n9. Rebase.", "1. Push.\n   - Wait.\n2. Repeat step 1.")
    assert merged(settlement).endswith("9. Rebase.\n10. Push.\n    - Wait.\n11. Repeat step 10.")


@pytest.mark.parametrize(
    ("pointer", "left"),
    [
        ("See also [[feedback_git]] for the order.", ""),
        ("Voir aussi [[feedback_git]] pour les règles.", ""),
        ("See also feedback_git.md.", ""),
        ("See feedback_git.", ""),
        ("Sign it; see [[feedback_git]].", "Sign it."),
        ("Related: [[feedback_git]] — the same, from the other side.", ""),
        ("Related: [[feedback_git]] (order), [[other]] (tags).", "Related: [[other]] (tags)."),
        ("Related: [[other]] (tags); [[feedback_git]] (order).", "Related: [[other]] (tags)."),
        ("See [[feedback_git]], and never force it.", "See feedback_git, and never force it."),
    ],
)
def test_no_see_also_names_the_note_itself(pointer, left):
    assert merged(chosen(RULE, f"Tag it.\n\n{pointer}")) == f"{RULE}\n\nTag it.\n\n{left}".strip()


def test_a_list_of_related_notes_is_never_the_closest_passage():
    related = "Related: [[harbour_tide_tables]] (spring tides flood the lower car deck ramp)."
    bodies = ("Rebase feature branches daily.", "Feature branches need a daily rebase.")
    notes = [document_of(note("a", f"{body}\n\n{related}")) for body in bodies]
    assert {part.text for part in closest_parts(notes)} == set(bodies)


LABELS = [
    *("**How to apply:**", "**How to apply**:", "**How to apply** :", "**How to apply.**"),
    *("**How to apply**", "**How to apply** ", "**How to apply** —", "**How To Apply :**"),
    *("__How to apply:__", "*How to apply:*", "How to apply:", "How to apply"),
    *("## How to apply", "### How to apply:", "## **How to apply**"),
    *("**How to apply (on main):**", "**How to apply on main**:", "### How to apply: on main"),
    "**How to apply — on main.**",
]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("name", ["How to apply", "Why"])
@pytest.mark.parametrize("is_own", [True, False])
def test_one_label_remains_however_it_is_spelt(label, name, is_own):
    label = label.replace("apply on main", "apply (on main)") if name == "Why" else label
    label = re.sub("(?i)how to apply", name, label) if name == "Why" else label
    bodies = [f"{RULE}\n\n{label}\n- Fetch.\n- Rebase.", f"{RULE}\n\n**{name}:** Ask Sam."]
    text = merged(chosen(*(bodies if is_own else reversed(bodies))))
    assert text.lower().count(name.lower()) == 1
    assert "- Fetch.\n- Rebase." in text
    assert "Ask Sam." in text
    if "on main" in label:
        assert text.index("Ask Sam.") < text.index("**On main") < text.index("- Fetch.")


@pytest.mark.parametrize(
    "line", ["**Why not a rebase?** It hides work.", "**Why: it hides work.**"]
)
def test_a_bold_line_that_is_no_label_comes_along_whole(line):
    assert line in merged(chosen(f"{RULE}\n\n**Why:** Sam asked.", f"Tag it.\n\n{line}"))


SQUASH = "Squash the commits of a feature branch before merging, so that trunk stays linear."
KIN = {
    "squash.md": note("squash", SQUASH),
    "linear.md": note("linear", "Trunk stays linear: squash a feature branch before merging."),
    "tidy.md": note("tidy", f"{SQUASH} Sam reads the log."),
    "profile.md": note("profile", "Sam leads the harbour team and reviews every feature branch."),
    "ios_build.md": note("ios_build", "Sign each nightly build with the release key."),
    "android_build.md": note("android_build", "Sign each nightly build with the release key too."),
}


def found(*paths):
    store = audit_of(indexed(KIN)).store
    return Settlement(store, topic_of(store, [as_note(store.documents[path]) for path in paths]))


@pytest.mark.parametrize(
    ("stays", "others", "goes"),
    [
        ("squash.md", ["profile.md"], []),
        ("profile.md", ["squash.md"], []),
        ("ios_build.md", ["android_build.md"], []),
        ("squash.md", ["linear.md", "profile.md", "tidy.md"], ["linear.md", "tidy.md"]),
    ],
)
def test_all_notes_that_say_much_the_same_join_and_no_other(stays, others, goes):
    settlement = found(stays, *others)
    settlement.choose(stays)
    assert settlement.goes == goes


def test_taking_back_a_leaving_out_brings_no_note_in():
    settlement = found("squash.md", "profile.md")
    settlement.set_apart("profile.md")
    settlement.set_apart("profile.md")
    settlement.choose("squash.md")
    assert settlement.goes == []


@pytest.mark.parametrize(
    "other",
    [
        "Squash the commits before a merge, if there are over 3.",
        "Squash the commits before a merge, with `git rebase -i`.",
        "A merge wants its commits squashed first. Hotfixes need Sam's approval.",
    ],
)
def test_a_close_passage_with_a_fact_of_its_own_is_taken(other):
    assert merged(chosen(RULE, other)) == f"{RULE}\n\n{other}"


@pytest.mark.parametrize(("title", "lead_in"), [("Hotfixes", "**Hotfixes:** "), ("Commits", "")])
def test_an_opening_keeps_a_title_that_says_something_new(title, lead_in):
    assert merged(chosen(RULE, f"# {title}\n\nAsk Sam.")) == f"{RULE}\n\n{lead_in}Ask Sam."
