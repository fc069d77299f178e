"""The steps of fold-index: cut the index into units, rank them, group those that move."""
