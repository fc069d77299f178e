"""Which repair the app puts forward."""

from dataclasses import replace

from memclean.model.finding import Severity
from tests.stores import audit_of, indexed, note


def put_forward(audit, finding):
    offer = audit.preselected([finding], audit.offers_for(finding))
    return offer and offer.mechanism


def orphan_audit():
    audit = audit_of({**indexed({"a.md": note("A")}), "b.md": note("B", "Dogs travel free.")})
    return audit, next(finding for finding in audit.findings if finding.rule == "orphan")


def test_a_proved_finding_has_its_repair_ready():
    assert put_forward(*orphan_audit()) == "add-to-index"


def test_a_lead_has_none_even_if_the_config_makes_it_a_warning():
    audit, orphan = orphan_audit()
    assert put_forward(audit, replace(orphan, is_lead=True, severity=Severity.WARNING)) is None


def test_removing_a_note_does_not_step_in_for_a_finding_about_less():
    audit, orphan = orphan_audit()
    removals = [offer for offer in audit.offers_for(orphan) if offer.mechanism != "add-to-index"]
    assert "archive" in {offer.mechanism for offer in removals}
    assert audit.preselected([orphan], removals) is None
