"""Recover a state file from what is left of it and from the disk."""
