"""Find stores, and the projects that they belong to."""
