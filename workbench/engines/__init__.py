"""Records in, proposed links out."""
