"""Word alignment, and with it the tagging of translations."""
