"""Finding parallel passages."""
