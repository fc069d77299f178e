"""Claude Code's auto memory: an index, and one typed note a fact."""
