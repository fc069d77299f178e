"""The repairs for frontmatter."""
