"""What a merge on the topic screen gives when the person only chooses the note that stays."""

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
