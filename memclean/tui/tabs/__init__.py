"""One screen a tab."""
