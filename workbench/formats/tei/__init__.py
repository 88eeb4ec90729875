"""TEI: P5 and P4 in, P5 out."""
