"""Printed pages, from a PDF or from OCR text, cleaned into running text."""
