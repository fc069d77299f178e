"""The seam to the operating system and to git."""
