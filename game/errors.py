"""The error and the warning that say that a user's input was refused, or not taken as they may expect."""


class InputError(Exception):
    """Raised when a file or an argument is refused. The message names the file, the place and the cause."""


class InputWarning(UserWarning):
    """Warns that the work was done, but in a way that the user should know of.

    The commands print it on standard error.
    """
