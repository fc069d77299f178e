"""Each message in messages.toml has the outcome that it is listed under."""

import tomllib
from datetime import timedelta
from pathlib import Path

import pytest

from memclean.layouts.notes.layout import NOTES
from memclean.model.evidence import Evidence
from memclean.model.sessions import Sessions, TypedMessage
from memclean.rules.feedback.feedback_contradicted import FEEDBACK_CONTRADICTED
from memclean.store.store import Store
from tests.stores import NOW, WRITTEN, note, snapshot_of

CASES = tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))["notes"]
SEVERITIES = {"reversed": ["warning"], "doubted": ["info"], "harmless": []}


def severities(case, message):
    body = "{rule}\n\n**Why:** {why}\n\n**How to apply:** {how}".format_map(case)
    files = {f"{case['name']}.md": note(case["name"], body, "feedback", case["description"])}
    evidence = Evidence(Sessions(1, (TypedMessage("later", WRITTEN + timedelta(30), message),)))
    store = Store(snapshot_of(files), NOW, NOTES.classify, evidence=evidence)
    return [finding.severity for finding in FEEDBACK_CONTRADICTED.check(store)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_message_has_its_outcome(case):
    expected = {text: SEVERITIES[kind] for kind in SEVERITIES for text in case.get(kind, ())}
    assert expected
    assert {text: severities(case, text) for text in expected} == expected
