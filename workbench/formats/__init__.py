"""One reader or writer per format: files to records and back."""
