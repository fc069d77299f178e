"""A Hermes agent's memory: typed pages under a schema, with an index and a log."""
