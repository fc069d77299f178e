from itertools import permutations

import pytest

from memclean.model.evidence import Evidence
from memclean.model.project import Instructions, Project
from tests.stores import audit_of, found, indexed, note

RULES = """# Rules

- Use pnpm
- Always run the linter before committing.
- Never push directly to main.
- Lines are at most 100 characters long.
- Don't merge migrations without testing them.
- Run the test suite with `make test`.
- Windows: never use symbolic links.
- Prefer rebasing, not merging.
- Deploy on Fridays; unless the fares changed.

Never do these without asking:

- Restart quiet workers

## Forbidden

- Edit the lock file

```
git push --force origin release
```
"""


def loaded(text=RULES):
    return Evidence(project=Project("/project", (Instructions("CLAUDE.md", text),)))


def against_rules(rule, body):
    return found(rule, indexed({"a.md": note("a", body)}), evidence=loaded())


@pytest.mark.parametrize(
    "body",
    [
        "Invoices are rounded to whole cents.",
        "The pnpm store is corrupted by the antivirus scanner on shared laptops.",
        "Push to your feature branch after every task.",
        "Never force push to the release branch.",
        "Don't merge migrations and leave them untested.",
        "Do not restart quiet workers.",
        "Never edit the lock file.",
        "Edit the lock file.",
        "Never kill a running test suite.",
        "Never use symbolic links.",
        "Prefer merging, not rebasing.",
        "Run the linter after committing.",
        "Never push directly to staging branches.",
        "Deploy on Fridays.",
    ],
)
def test_leaves_a_note_with_its_own_fact_alone(body):
    assert not against_rules("redundant", body) + against_rules("conflict", body)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Use pnpm", 3),
        ("Always use pnpm.\n\n**Why:** The lock file broke twice.", 3),
        ("Before you commit, run the linter.", 4),
        ("Do not push directly to main.", 5),
    ],
)
def test_shows_both_texts(body, line):
    [finding] = against_rules("redundant", body)
    ours, theirs = finding.evidence
    assert ours.text in body
    assert (theirs.source, f"- {theirs.text}") == (f"CLAUDE.md:{line}", RULES.split("\n")[line - 1])


@pytest.mark.parametrize(
    ("body", "line"),
    [("Use npm.", 3), ("Push directly to main.", 5), ("Lines are at most 80 characters long.", 6)],
)
def test_a_note_that_says_otherwise_is_a_conflict(body, line):
    [finding] = against_rules("conflict", body)
    assert finding.evidence[1].source == f"CLAUDE.md:{line}"
    assert not against_rules("redundant", body)


@pytest.mark.parametrize(
    ("more", "rules", "is_preselected"),
    [
        ("", RULES, True),
        ("\n\nThe release bot is exempt, and hotfixes go through the duty officer.", RULES, False),
        ("", f"{RULES}\nThe figures are in data.md.", True),
    ],
)
def test_archive_is_preselected_only_if_nothing_else_is_lost(more, rules, is_preselected):
    files = indexed({"a.md": note("a", f"Never push directly to main.{more}")})
    audit = audit_of(files, evidence=loaded(rules))
    [finding] = [finding for finding in audit.findings if finding.rule == "redundant"]
    assert finding.severity == "warning"
    assert [offer.mechanism for offer in audit.offers_for(finding)] == ["archive"]
    assert bool(audit.preselected([finding], audit.offers_for(finding))) is is_preselected


@pytest.mark.parametrize("citation", ["memory/no_push.md", "`no_push`", "[[no_push]]"])
@pytest.mark.parametrize("is_loaded", [True, False])
def test_a_note_to_which_instructions_send_the_agent_is_left_alone(citation, is_loaded):
    files = indexed({"no_push.md": note("no_push", "Never push directly to main.")})
    assert found("redundant", files, evidence=loaded())
    rules, citing = Instructions("CLAUDE.md", RULES), Instructions("git.md", f"See {citation}.")
    project = (
        Project("/project", (rules, citing))
        if is_loaded
        else Project("/project", (rules,), on_demand=(citing,))
    )
    assert not found("redundant", files, evidence=Evidence(project=project))


def test_a_heading_that_may_limit_the_instruction_is_named_and_nothing_is_preselected():
    rules = "# Rules\n\n## Billing service\n\n### Workflow\n\n- Never push directly to main.\n"
    files = indexed({"a.md": note("a", "Never push directly to main.")})
    audit = audit_of(files, evidence=loaded(rules))
    [finding] = [finding for finding in audit.findings if finding.rule == "redundant"]
    assert finding.message == "CLAUDE.md:7 already says this under “Billing service”."
    assert audit.preselected([finding], audit.offers_for(finding)) is None


def test_an_instruction_for_one_case_and_a_note_for_another_do_not_conflict():
    files = indexed({"a.md": note("a", "Use npm. This is for the docs site.")})
    assert not found("conflict", files, evidence=loaded("## Backend\n\n- Use pnpm\n"))


@pytest.mark.parametrize(
    ("description", "skills"),
    [("Always run the linter before committing.", 9), ("Squash fixup commits by hand.", 1)],
    ids=["among many skills", "for another main point"],
)
def test_the_line_that_always_loads_is_the_one_shown(description, skills):
    rules = Instructions("CLAUDE.md", "- Always run the whole linter before committing.\n")
    on_demand = tuple(Instructions(f"{n}/SKILL.md", f"- {description}\n") for n in range(skills))
    evidence = Evidence(project=Project("/project", (rules,), on_demand))
    for body, about in permutations(("Always run the linter before committing.", description)):
        files = indexed({"a.md": note("a", body, description=about)})
        [finding] = found("redundant", files, evidence=evidence)
        assert finding.message.startswith("CLAUDE.md:1 already says this")


POTTER = "The user is a potter."
HABITS = "Explain glaze chemistry in plain words, show photographs, and avoid kiln jargon."


def beside_skill(skill, rules="Use pnpm."):
    loads, on_demand = Instructions("CLAUDE.md", rules), Instructions("SKILL.md", skill)
    evidence = Evidence(project=Project("/project", (loads,), (on_demand,)))
    return audit_of(indexed({"a.md": note("a", f"{POTTER} {HABITS}")}), evidence=evidence)


@pytest.mark.parametrize(
    ("skill", "rules", "sources"),
    [
        (POTTER, "Use pnpm.", []),
        ("Use pnpm.", POTTER, []),
        (POTTER, f"The user is not a potter. {HABITS}", []),
        (f"{POTTER} {HABITS}", POTTER, ["SKILL.md:1"]),
        (POTTER, f"Our user is a studio potter from the coast. {HABITS}", ["CLAUDE.md:1"]),
    ],
)
def test_one_short_sentence_does_not_stand_for_a_note_that_says_much_more(skill, rules, sources):
    audit = beside_skill(skill, rules)
    findings = [finding for finding in audit.findings if finding.rule == "redundant"]
    assert [finding.evidence[1].source for finding in findings] == sources
    assert not any(audit.preselected([one], audit.offers_for(one)) for one in findings)


def test_the_lines_that_cover_the_note_are_shown_whole():
    first = "Always run the linter before committing. It catches\n  unused imports."
    second = "Warnings count as errors in the pipeline."
    body = f"Always run the linter before committing.\n\n{second}"
    rules = loaded(f"# Rules\n\n- {first}\n- Use pnpm\n- {second}\n")
    [finding] = found("redundant", indexed({"a.md": note("a", body)}), evidence=rules)
    shown = [(clue.source, clue.text) for clue in finding.evidence[1:]]
    assert shown == [("CLAUDE.md:3", " ".join(first.split())), ("CLAUDE.md:6", second)]
