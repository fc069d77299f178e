import pytest

from memclean.layouts.catalogue import recognise
from memclean.layouts.schema.contract import read_contract
from memclean.layouts.schema.layout import SCHEMA
from memclean.layouts.schema.recognise import recognises
from memclean.model.evidence import Evidence
from memclean.model.settings import Settings
from memclean.sources.discovery.locate import locate
from memclean.sources.machine import LocalMachine
from tests.layouts.schema.pages import (
    INES,
    PRIORITIES,
    QUAY,
    audit,
    index,
    person,
    project,
    rules_found,
    store,
)
from tests.stores import NOW, write_tree

SAME = """# Schema

### Projects (`projects/<slug>/`)

```yaml
name: Its name
aliases: [Other]   # optional
priority: high | medium | low
role: owner | observer
updated: YYYY-MM-DD
```

| Type | Required |
|---|---|
| concepts | `type`, `updated` |

Decay: a `daily` page lasts a day. `weekly` lasts 7 days, `monthly` about 30,
`quarterly` 90. Monthly goals may list 5 projects.
"""


@pytest.mark.parametrize(
    "files",
    [
        {"index.md": "# My site\n", "projects/a.md": ""},
        {"MEMORY.md": "", "log.md": "", "people/a.md": ""},
        {"people/a.md": "", "projects/a.md": ""},
        {"people/a.md": "---\nname: A\nrole: Editor\n---\n"},
    ],
)
def test_this_is_no_schema_store(tmp_path, files):
    assert not recognises(LocalMachine(write_tree(tmp_path, files)))


@pytest.mark.parametrize(
    "files",
    [
        {"index.md": index("")},
        {"log.md": "", INES: ""},
        {INES: "", PRIORITIES: ""},
        {INES: person()},
        {"index.md": "# Index\n", QUAY: project()},
    ],
)
def test_this_is_a_schema_store(tmp_path, files):
    assert recognise(LocalMachine(write_tree(tmp_path, files))).name == "schema"


def test_the_store_is_found_through_hermes_home(tmp_path, home, monkeypatch):
    root = write_tree(home / "agent/workspace/memory", store({INES: person()}))
    monkeypatch.setenv("HERMES_HOME", str(home / "agent"))
    monkeypatch.chdir(tmp_path)
    location, layout = locate(None, None, None, lambda _: False)
    assert (location.root, layout) == (root, SCHEMA)


def test_the_agent_s_home_leads_to_its_store(tmp_path):
    root = write_tree(tmp_path / "workspace/memory", store({INES: person()}))
    assert locate(str(tmp_path), None, None, lambda _: False)[0].root == root


def test_a_schema_that_agrees_is_not_reported():
    assert rules_found({**store({INES: person()}), "schema.md": SAME}) == []


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("role:", "budget: n\nrole:", "It also requires budget on projects pages"),
        ("priority: high | medium | low\n", "", "It does not require priority on projects pages"),
        ("`type`, ", "", "It does not require type on concepts pages"),
        ("7 days", "2 weeks", "A weekly page lasts 14 days there, and 7 here"),
        ("about 30", "~45", "A monthly page lasts 45 days there, and 30 here"),
        (SAME, "Be tidy.", "It states no keys or decay windows in a form that memclean can read"),
    ],
)
def test_differences_in_keys_and_windows_are_named(old, new, difference):
    assert read_contract("schema.md", SAME.replace(old, new)).differences() == [difference]


def test_the_schema_in_the_agent_s_home_is_compared(tmp_path):
    write_tree(tmp_path, {"schema.md": SAME.replace("90", "60")})
    facts = SCHEMA.gather(LocalMachine(tmp_path / "workspace/memory"), Settings(), NOW)
    (finding,) = audit(store({INES: person()}), evidence=Evidence(layout=facts)).findings
    assert finding.rule == "schema-differs"
    assert finding.evidence[0].source == str(tmp_path / "schema.md")


@pytest.mark.parametrize(
    ("page", "old", "new", "rule"),
    [
        ("type: concept", "`type`, `updated`", "`type`", "field-missing"),
        ("type: concept\nupdated: 2026-09-05\ndecay: weekly", "7 days", "2 weeks", "stale-page"),
    ],
)
def test_a_page_that_keeps_to_the_store_s_own_schema_is_not_reported(page, old, new, rule):
    files = store({"concepts/tides.md": f"---\n{page}\n---\n# Tides\n"})
    assert rules_found({**files, "schema.md": SAME}) == [rule]
    assert rules_found({**files, "schema.md": SAME.replace(old, new)}) == ["schema-differs"]
