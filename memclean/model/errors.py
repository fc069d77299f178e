"""The two ways in which memclean says no."""


class Blocked(Exception):
    """The run cannot go on. The message names the file, the cause and what to do next."""


class Refused(Exception):
    """One repair cannot be made safely. Nothing was written and the review goes on."""


class NoStore(Blocked):
    """No store was named, and the current project has none."""
