"""Bibles: every reader feeds one builder, and both writers lay a verse out in the same way."""
