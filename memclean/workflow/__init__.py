"""The workflow that the TUI and the command line share."""
