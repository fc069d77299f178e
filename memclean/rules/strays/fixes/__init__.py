"""The repairs for leftover files."""
