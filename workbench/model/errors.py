"""Failures that a user can understand and act on."""


class HexaplaError(Exception):
    """Its message is shown as it is: one or two sentences that name the file and the cause."""
