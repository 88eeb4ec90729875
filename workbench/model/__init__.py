"""Records and the pure operations on them. No I/O."""
