"""Audit and repair a coding agent's Markdown memory."""

__version__ = "0.1.0"
