"""Fonts, language data and the sample, shipped as `workbench.resources`."""
