"""All reading: stores, transcripts and the project."""
