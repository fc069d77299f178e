"""The repairs for notes that repeat each other."""
