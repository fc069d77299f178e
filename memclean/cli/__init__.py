"""Arguments and exit status. Textual and git are imported only by what needs them."""

from memclean.cli.entry import main

__all__ = ["main"]
