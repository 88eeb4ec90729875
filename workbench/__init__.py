"""Hexapla: an offline workbench for philologists."""

__version__ = "0.1.0"
