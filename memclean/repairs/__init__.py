"""One file a repair mechanism. The sub-packages hold their steps."""
