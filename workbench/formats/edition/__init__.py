"""Reading editions in HTML."""
