"""Snapshots and applied groups, kept in the state folder."""
