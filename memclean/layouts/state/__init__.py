"""Hefesto's project state: one generated MEMORY.md at a project's root, and its backups."""
