from datetime import timedelta

from tests.layouts.schema.pages import (
    ENTRY,
    HABITS,
    INES,
    PRIORITIES,
    QUAY,
    audit,
    pattern,
    person,
    priorities,
    project,
    store,
)
from tests.stores import NOW, groups_of, repaired


def logged(files):
    return repaired(audit(files), "log-review")["log.md"].decode()


def test_a_clean_review_is_worth_logging():
    assert logged(store({INES: person()})) == f"{ENTRY}- checked: the memory is clean\n"


def test_a_review_with_open_findings_is_not_called_clean():
    assert logged(store({INES: person(role=None)})).endswith("still open: 1 field-missing\n")


def test_the_entry_lists_what_was_flagged():
    long = person("## Recent Interactions\n" + "- met\n" * 31)
    assert logged(store({PRIORITIES: priorities(updated="2026-08-11"), INES: long})) == (
        f"{ENTRY}- flagged {PRIORITIES} stale (updated 2026-08-11, decay daily)\n"
        f"- flagged {INES} over its ceiling, for consolidation (31 interactions, ceiling 30)\n"
    )


def test_every_kind_of_flag_is_logged():
    files = {HABITS: pattern("Early."), INES: person(source_key=None)}
    assert logged(store(files)) == (
        f"{ENTRY}- flagged {INES} without an identity\n- flagged {HABITS} unsourced\n"
    )


def test_an_entry_is_appended_in_the_log_s_own_line_ends():
    log = logged({**store({INES: person()}), "log.md": "## [then] ingest\r\n- one\r\n"})
    assert log.startswith("## [then] ingest\r\n- one\r\n\r\n" + ENTRY.replace("\n", "\r\n"))


def test_an_id_outlives_the_clock_and_other_entries():
    files = {**store({INES: person(name=None)}), QUAY: project()}
    (first,) = groups_of(audit(files), "fix-frontmatter")
    later = audit(repaired(audit(files), "add-to-index"), now=NOW + timedelta(hours=1))
    assert [group.id for group in groups_of(later, "fix-frontmatter")] == [first.id]
