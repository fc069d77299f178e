"""Pure helpers on text and bytes."""
