"""The repairs of a wiki page."""
