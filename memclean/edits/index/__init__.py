"""Word, place and move index entries, for the repairs that write an index."""
