"""The repairs for dates and paths."""
