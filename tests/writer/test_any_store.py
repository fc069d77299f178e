"""For any store and any run of offered groups, through the real rules, writer and disk."""

from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st

from memclean.audit.groups import offered_groups
from memclean.model.group import with_changes
from tests.stores import audit_of, note, read_tree
from tests.workbench import Workbench

PATHS = ["a.md", "b.md", "Tests.md", "my note.md", "cafe\u0301.md", "sub/c.md", "archive/a.md"]
SENTENCES = [
    "Integration tests use a real database, never a mock of one.",
    "Releases go out from the main branch after the café closes.",
    "The freeze ends on 2025-01-10.",
    "We merged the parser yesterday.",
    "See [the other note](b.md) and [[tests]].",
    "```\n[not a link](gone.md)\n```",
    "trailing spaces  \n\n\tand a tab",
]
ENTRIES = [
    *(f"- [{path[:-3]}]({path.replace(' ', '%20')}) — a hook" for path in PATHS),
    "- [Gone](gone.md) — and [b](b.md) too",
    "- [Other case](TESTS.md)",
    "## Feedback",
    "A fact that stands only here.",
    "",
]
SAVED_AS = ["utf-8", "utf-8", "utf-8-sig", "cp1252", "utf-16"]


@st.composite
def saved(draw, texts):
    text = draw(texts).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    return (text.rstrip() if draw(st.booleans()) else text).encode(
        draw(st.sampled_from(SAVED_AS)), "replace"
    )


def joined(lines, most):
    return st.lists(st.sampled_from(lines), min_size=1, max_size=most).map("\n".join)


BODIES = joined(SENTENCES, 3)
NOTES = BODIES | st.builds(
    note,
    st.sampled_from(["tests", "a [bracket]", ""]),
    BODIES,
    st.sampled_from(["user", "project", "feedback", "Project", "nonsense"]),
    st.sampled_from([None, "fix for #12", "a: b"]),
)
STORES = st.builds(
    lambda notes, others: notes | others,
    st.dictionaries(st.sampled_from(PATHS), saved(NOTES), min_size=2),
    st.fixed_dictionaries(
        {"data.bin": st.binary(max_size=20)},
        optional={"MEMORY.md": saved(joined(ENTRIES, 8)), "a.md.tmp": saved(NOTES)},
    ),
)


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(files=STORES, picks=st.lists(st.integers(0, 50), min_size=2, max_size=4), data=st.data())
def test_the_preview_is_the_effect_and_undoing_all_gives_the_original(
    tmp_path_factory, files, picks, data
):
    bench = Workbench(tmp_path_factory.mktemp("store"), files)
    for path in files:
        (bench.root / path).chmod(data.draw(st.sampled_from([0o644, 0o600])))
    original, states = bench.read().files, []
    for pick in picks:
        before = bench.read()
        groups = [group for _, group in offered_groups(audit_of(before))]
        if not groups:
            break
        group = groups[pick % len(groups)]
        event(group.mechanism)
        states.append(bench.state())
        entry = bench.apply(group)

        promised = with_changes(before, group.changes, 0).files
        assert read_tree(bench.root) == {path: file.data for path, file in promised.items()}
        logged = bench.history.changes(entry)
        assert [(c.before, c.after) for c in logged] == [(c.before, c.after) for c in group.changes]
        for path, file in bench.read().files.items():
            if path not in group.paths:
                assert file == before.files[path]
            elif path in before.files:
                assert file.mode == before.files[path].mode
    while states:
        bench.undo()
        assert bench.state() == states.pop()
    assert bench.read().files == original
