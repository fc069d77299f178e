"""Read prose: sentences, terms, dates, likeness and requests. Mostly English."""
