"""The repairs for notes that lie elsewhere."""
