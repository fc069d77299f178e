"""Config files and remembered decisions."""
