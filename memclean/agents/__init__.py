"""Where each agent keeps its memory, what it loads, and what it expects of a repair."""
