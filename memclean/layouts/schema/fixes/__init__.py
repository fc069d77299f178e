"""The repairs of a schema store."""
