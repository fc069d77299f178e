import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from memclean.layouts.catalogue import LAYOUTS
from tests.command import ROTTEN, apply, memclean, report, store_for

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/report.schema.json").read_text())


def validate(document):
    Draft202012Validator(SCHEMA).validate(document)
    if "reports" not in document:
        assert document.keys() <= SCHEMA["$defs"]["report"]["properties"].keys()


def test_the_schema_is_one_and_can_refuse(tmp_path):
    Draft202012Validator.check_schema(SCHEMA)
    audit = report(store_for(tmp_path / "app", ROTTEN))
    audit["findings"][0]["severity"] = "grave"
    assert not Draft202012Validator(SCHEMA).is_valid(audit)


@pytest.mark.parametrize("layout", sorted(LAYOUTS))
def test_the_audit_of_each_layout(layout):
    audit = memclean("demo", "--layout", layout, "--format", "json").json
    assert audit["findings"]
    validate(audit)


def test_every_kind_of_report(tmp_path):
    store, saved = store_for(tmp_path / "app", ROTTEN), tmp_path / "report.json"
    memclean("keep", store, "--rule", "orphan", "--reason", "A draft.")
    validate(report(store, "--save", saved))
    validate(json.loads(saved.read_text()))
    validate(apply("remove-link", store))
    for arguments in (
        ["--report", saved],
        ["undo", store, "--yes"],
        ["undo", store, "--yes"],
        ["fix", store],
        ["apply", store, "--confirm", "none"],
        ["audit", "--all"],
        ["audit", tmp_path / "none"],
    ):
        validate(memclean(*arguments, "--format", "json").json)
