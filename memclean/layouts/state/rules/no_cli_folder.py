"""no-cli-folder: a rebuild would have nothing to rebuild from."""

from collections.abc import Iterator

from memclean.layouts.state.facts import NOTHING_FOUND, facts_of
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import wants_rebuild
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store


def _check(store: Store) -> Iterator[Finding]:
    if wants_rebuild(store) and not facts_of(store).clis:
        yield NO_CLI_FOLDER.finding(STATE_FILE, NOTHING_FOUND)


NO_CLI_FOLDER = Rule(
    name="no-cli-folder",
    severity=Severity.WARNING,
    heading="No skills folder",
    finds="A state file that is to be rebuilt, in a project with no skills folder of any CLI.",
    why="The tables are rebuilt from those folders, so they may come out empty.",
    repair="None. Check that this is the project's root, and that its skills are checked out.",
    check=_check,
)
