"""What can be wrong with a schema store."""
