"""What can be wrong with a wiki page."""
