"""The views that open in tabs, and what they share."""
