"""One file a sub-command, each with a `command`."""
