"""Dates and times as people write them, and what a sentence means by one."""
