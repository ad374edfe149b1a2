"""The one error that a user's own input can cause."""


class InputError(Exception):
    """A file or argument is refused. The message names the file, the place and the cause."""
