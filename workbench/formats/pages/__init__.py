"""Page-by-page transcriptions: PAGE XML and ALTO."""
