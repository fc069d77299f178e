from datetime import date

import pytest

from memclean.audit.keeps import basis_of_files
from memclean.model.evidence import Evidence
from memclean.model.project import Instructions, Project
from memclean.model.settings import Keep, Settings
from memclean.model.snapshot import short_digest
from tests.stores import audit_of, found, indexed, note

FILES = indexed(
    {
        "a.md": note("a", "Invoices are rounded to whole cents."),
        "b.md": note("b", "Round each invoice to a whole cent."),
        "c.md": note("c", "Whole cents: invoice rounding."),
    }
)


def keeping(rule, path, key, basis, until=None):
    id = short_digest(rule, path, key)
    return Settings(keeps={id: Keep(id, rule, path, basis, date(2026, 7, 1), until=until)})


def kept_as(rule, first, *others, until=None):
    basis = basis_of_files(audit_of(FILES).store, first, *others)
    return keeping(rule, first, "\0".join(sorted(others)), basis, until)


def overlaps(files, settings):
    return [{f.path, *f.related} for f in found("overlap", files, settings=settings)]


@pytest.mark.parametrize("rule", ["conflict", "near-duplicate", "overlap"])
@pytest.mark.parametrize("paths", [("a.md", "b.md"), ("b.md", "a.md")])
def test_a_pair_stays_quiet_whichever_rule_it_was_kept_under(rule, paths):
    assert overlaps(FILES, Settings()) == [{"a.md", "b.md", "c.md"}]
    assert overlaps(FILES, kept_as(rule, *paths)) in ([{"a.md", "c.md"}], [{"b.md", "c.md"}])


def test_the_pairs_of_a_kept_set_of_duplicates_stay_quiet():
    assert overlaps(FILES, kept_as("near-duplicate", "b.md", "c.md", "a.md")) == []


def test_the_decision_lapses_with_the_text_or_on_its_day():
    edited = FILES | {"b.md": note("b", "Round each invoice to a whole cent!")}
    assert {"a.md", "b.md", "c.md"} in overlaps(edited, kept_as("conflict", "a.md", "b.md"))
    expired = kept_as("conflict", "a.md", "b.md", until=date(2026, 8, 1))
    assert {"a.md", "b.md", "c.md"} in overlaps(FILES, expired)


def test_a_redundant_note_stays_quiet_though_another_of_its_lines_is_quoted():
    rule = "Never push directly to main."
    files = indexed({"a.md": note("a", rule, description=rule)})
    evidence = Evidence(project=Project("/project", (Instructions("CLAUDE.md", rule),)))
    settings = keeping("redundant", "a.md", "", short_digest(f"description: {rule}"))
    assert found("redundant", files, evidence=evidence)
    assert not found("redundant", files, evidence=evidence, settings=settings)
