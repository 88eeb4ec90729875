"""The manual, shipped as `workbench.docs`."""
