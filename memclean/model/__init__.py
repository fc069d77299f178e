"""Frozen data shared by every layer."""
