from hypothesis import given
from hypothesis import strategies as st

from memclean.edits.removal import archive_offer, delete_offer
from memclean.store.links.graph import graph_of
from tests.indexes import applied, audit, store_with

PIECES = [
    *["[Kept](kept.md)", "[[kept]]", " `kept.md` ", "[K][k]", "\n[k]: kept.md\n"],
    *[
        "[Gone](gone.md)",
        "[gone.md](gone.md)",
        "[[gone]]",
        " `gone.md` ",
        "[G][g]",
        "\n[g]: gone.md\n",
    ],
    *["\n- ", "\n- ", "\n  - ", "\n| ", "\n## ", "\n", " | ", ", ", " / ", " — ", "See ", " fact "],
]
indexes = st.lists(st.sampled_from(PIECES), max_size=16).map("".join)


def links_to(path, files):
    return sum(edge.link.kind != "name" for edge in graph_of(audit(files).store).inbound(path))


@given(indexes)
def test_removing_a_note_unlinks_no_other_note_and_leaves_no_link_dangling(index):
    files = store_with(index, "kept", "gone")
    for offer in (archive_offer("gone.md"), delete_offer("gone.md")):
        after = applied(files, offer)
        assert bool(links_to("kept.md", after)) == bool(links_to("kept.md", files))
        assert not [f for f in audit(after).findings if f.rule in ("dangling-link", "broken-link")]


@given(indexes)
def test_removing_dangling_links_keeps_every_other_link(index):
    files = store_with(index, "kept")
    for offer in audit(files).offers:
        if offer.mechanism == "remove-link" and all(
            f.rule == "dangling-link" for f in offer.findings
        ):
            assert links_to("kept.md", applied(files, offer)) == links_to("kept.md", files)
