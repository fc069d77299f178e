"""A review as text, JSON, Markdown, SARIF and GitHub annotations."""
