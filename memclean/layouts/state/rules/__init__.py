"""What can be wrong with a state file and its backups."""
