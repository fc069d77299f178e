"""One file a rule, in families that layouts pick from."""
