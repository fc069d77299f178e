"""The repairs for the index and its links."""
