"""How the game tells a user that their input is refused, or was not taken quite as they may expect."""


class InputError(Exception):
    """A file or argument is refused. The message names the file, the place and the cause."""


class InputWarning(UserWarning):
    """The work was done, and the user should know how. The commands print it on standard error."""
