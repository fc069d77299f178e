"""A snapshot as rules see it: parsed once, on demand, and never written to."""
