"""The repairs for a file's encoding."""
