"""Compare texts: their terms, their sentences and their exact wording."""
