"""The command-line options of the `state` layout."""

from memclean.model.settings import Option

FORCE: Option[bool] = Option("force", "state: offer to rebuild a valid file.")
CLI_VERSIONS: Option[bool] = Option("cli-versions", "state: run each CLI for its version.")
