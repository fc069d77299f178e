"""Majordomus's record stores under `.ai/`, and the temp files that a crash leaves in them."""
