"""Read a note's frontmatter, find its faults, and edit it by splices."""
