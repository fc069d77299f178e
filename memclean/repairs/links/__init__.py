"""Rewrite links, for the repairs that move or remove what they point to."""
