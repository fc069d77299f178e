"""All writing to a store."""
