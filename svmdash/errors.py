"""The one error that a user can cause."""


class InputError(ValueError):
    """Something a user can put right. The message names the cause and the remedy, and pages show it as is."""
