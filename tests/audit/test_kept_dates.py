from datetime import date

import pytest

from memclean.model.settings import Keep, Settings
from memclean.model.snapshot import short_digest
from tests.stores import found, indexed, note

FIRST = "We recently moved to pnpm."
FILES = indexed({"a.md": note("a", f"{FIRST}\n\nWe merged it yesterday.", "project")})


@pytest.mark.parametrize(
    ("decided", "until", "count"),
    [
        pytest.param(date(2026, 7, 1), None, 0, id="unchanged since"),
        pytest.param(date(2026, 5, 1), None, 1, id="changed since"),
        pytest.param(date(2026, 7, 1), date(2026, 8, 1), 1, id="run out"),
    ],
)
def test_a_keep_from_version_0_1_that_named_more_phrases(decided, until, count):
    id = short_digest("relative-date", "a.md", "recently\0yesterday")
    keep = Keep(id, "relative-date", "a.md", short_digest(FIRST), decided, until=until)
    assert len(found("relative-date", FILES, settings=Settings(keeps={id: keep}))) == count
