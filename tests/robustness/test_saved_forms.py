"""A store gives the same findings however it was saved, and its repairs keep that form."""

import unicodedata

import pytest

from memclean.audit.groups import offered_groups
from memclean.audit.run import run_audit
from scripts.parser_growth import DEMOS, demo_store, with_contents
from tests.fakes import fake_password
from tests.stores import audit_of, note

RULE = """\
Run the café's integration tests against a real database.
Mocks once hid a broken migration from the whole team.
Start the container first, and seed it with the fixtures.
Tear it down when the suite has finished."""
STORE = {
    "MEMORY.md": (
        "# Mémoire\n\n- [Tests](tests.md) — a real database\n- [Again](again.md) — the same\n"
        "- [Gone](gone.md) — lost\n- [Tests](tests.md) — a real database\n"
        "- [Plan](cafe.md) — dates\n"
    ),
    "tests.md": note("tests", RULE, "feedback", "Rules: a real database"),
    "again.md": note("again", f"{RULE}\nSee [[nowhere]].", "feedbak"),
    "cafe.md": note(
        "plan", "We merged it yesterday; see app.py:12.\nThe deadline is 2026-03-01.", "project"
    ),
    "user_role.md": f"# Rôle\n\nShe runs the café — alone.\npassword: {fake_password()}\n",
}
FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "no last newline": lambda text: text.removesuffix("\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}
NAMES = {
    "capitals": ("Cafe.MD", "Cafe.MD"),
    "NFD": (unicodedata.normalize("NFD", "café.md"), "café.md"),
    "NFD link": ("café.md", unicodedata.normalize("NFD", "café.md")),
    "space": ("the cafe.md", "the cafe.md"),
    "angle brackets": ("the cafe.md", "<the cafe.md>"),
    "%20": ("the café.md", "the%20caf%C3%A9.md"),
}
# Their counts and sizes are those of the bytes on the disk.
ABOUT_BYTES = ("encoding", "stray-file")


def summary(audit, renamed=None):
    return sorted(
        (f.rule, f.severity, (renamed or {}).get(f.path, f.path), f.line or 0)
        for f in audit.findings
        if f.rule not in ABOUT_BYTES
    )


def repairs(audit):
    groups = (group for _, group in offered_groups(audit) if group.mechanism != "re-encode")
    return {(group.mechanism, group.findings, tuple(group.paths)): group for group in groups}


def test_the_store_has_faults_of_many_kinds():
    audit = audit_of(STORE)
    assert len({finding.rule for finding in audit.findings}) >= 10
    assert len({mechanism for mechanism, _, _ in repairs(audit)}) >= 5


@pytest.mark.parametrize("form", FORMS)
def test_findings_are_the_same_and_repairs_keep_the_form(form):
    save = FORMS[form]
    clean, saved = audit_of(STORE), audit_of({path: save(text) for path, text in STORE.items()})
    assert summary(saved) == summary(clean)
    expected, groups = repairs(clean), repairs(saved)
    assert groups.keys() == expected.keys()
    for key, group in groups.items():
        for change, plain in zip(group.changes, expected[key].changes, strict=True):
            assert change.after == (plain.after and save(plain.after.decode())), group.title


@pytest.mark.parametrize("spelling", NAMES)
def test_findings_do_not_depend_on_how_a_name_is_spelled(spelling):
    name, link = NAMES[spelling]
    files = {name if path == "cafe.md" else path: text for path, text in STORE.items()}
    files["MEMORY.md"] = files["MEMORY.md"].replace("cafe.md", link)
    assert summary(audit_of(files), {name: "cafe.md"}) == summary(audit_of(STORE))


def test_keys_and_the_index_may_be_in_another_letter_case():
    files = {
        path.lower(): text.replace("type: project", "Type: Project").replace("name:", "Name:")
        for path, text in STORE.items()
    }
    assert summary(audit_of(files), {"memory.md": "MEMORY.md"}) == summary(audit_of(STORE))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", DEMOS)
def test_every_layout_finds_the_same_in_its_demo(name, form, tmp_path):
    layout, store = demo_store(name, tmp_path)
    documents = store.documents.values()
    texts = {d.path: d.source for d in documents if d.is_markdown and d.source.endswith("\n")}
    saved = with_contents(store, {path: FORMS[form](text) for path, text in texts.items()})
    assert summary(run_audit(saved, layout)) == summary(run_audit(store, layout))
