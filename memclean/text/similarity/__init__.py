"""Compare texts by what they say: their terms, their sentences, and where these disagree."""
