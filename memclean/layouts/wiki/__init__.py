"""The janitor's wiki: dated, tiered pages that link both ways, perhaps among plain notes."""
