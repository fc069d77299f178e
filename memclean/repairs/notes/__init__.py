"""Work out a note's new text, for merge and fix-frontmatter."""
