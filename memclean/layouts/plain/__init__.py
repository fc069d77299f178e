"""Any other folder of Markdown memory. It needs no index and no frontmatter."""
