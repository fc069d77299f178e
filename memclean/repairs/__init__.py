"""One file a repair mechanism."""
