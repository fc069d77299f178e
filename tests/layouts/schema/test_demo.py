from memclean.demo.bundle import unpack
from memclean.layouts.schema.layout import SCHEMA
from memclean.sources.folder import read_folder
from tests.layouts.schema.pages import audit
from tests.stores import NOW, repaired


def test_the_demo_s_repairs_leave_only_what_takes_a_person(home):
    result = audit(read_folder(unpack("schema", home, NOW), SCHEMA.scope))
    while offer := next((o for o in result.offers if o.findings and not o.question), None):
        result = audit(repaired(result, offer.mechanism))
    assert {finding.rule for finding in result.findings} == {
        "duplicate-identity",
        "field-invalid",
        "field-missing",
        "missing-identity",
        "over-ceiling",
        "stale-page",
        "unsourced-claim",
    }
