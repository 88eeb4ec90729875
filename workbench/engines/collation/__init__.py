"""Collation: many witnesses, word under word."""
