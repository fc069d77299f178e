"""The repairs of a record store."""
