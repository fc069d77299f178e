"""Edits that several rule families share: offers, removing a note, links and index entries."""
