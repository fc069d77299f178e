"""What a Markdown file holds: code and comments, blocks, links and paths."""
