"""Wiki pages for tests."""

from memclean.layouts.wiki.layout import WIKI
from tests.stores import NOW, audit_of

TODAY = NOW.date().isoformat()
NOTES = "## Notes and lessons learned\n"
LESSON = "[^1]: [ocd:2026-04-09 lmd:2026-04-09] DO NOT convert twice,\n  BECAUSE heights triple.\n"


def page(name, body="Heights are in metres.[^1]\n", notes=NOTES + LESSON, **changes):
    """A sound page. A key set to None is left out."""
    top = {"name": name, "description": "why are heights off", "ocd": "2026-04-01"}
    top |= {"lmd": "2026-04-09"}
    nested = {"node_type": "memory", "type": "project", "tier": "component"}
    for key, value in changes.items():
        (top if key in top else nested)[key] = value
    lines = [f"{key}: {value}" for key, value in top.items() if value]
    lines += ["metadata:", *(f"  {key}: {value}" for key, value in nested.items() if value)]
    return "---\n" + "\n".join(lines) + f"\n---\n{body}\n{notes}"


def audit(files, **inputs):
    return audit_of(files, WIKI, **inputs)


def rules_found(files, **inputs):
    return [(finding.rule, finding.path) for finding in audit(files, **inputs).findings]
