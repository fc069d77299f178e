from memclean.demo.bundle import unpack
from memclean.layouts.wiki.layout import WIKI
from memclean.sources.folder import read_folder
from tests.layouts.wiki.pages import audit
from tests.stores import NOW, repaired


def test_the_demo_s_repairs_leave_only_what_takes_a_person(home):
    result = audit(read_folder(unpack("wiki", home, NOW), WIKI.scope))
    while offer := next((offer for offer in result.offers if not offer.question), None):
        result = audit(repaired(result, offer.mechanism))
    assert {finding.rule for finding in result.findings} == {
        "answer-shaped-description",
        "broken-link",
        "field-missing",
    }
