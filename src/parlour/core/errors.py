"""Failures that are told to the user in a line, with no traceback."""


class ParlourError(Exception):
    """A failure whose message names the cause. A command exits 1."""


class UsageError(ParlourError):
    """The command line is wrong. A command exits 2."""


class IllegalMove(ParlourError):
    """The rules refuse a move. The game is as it was."""


class TooNew(ParlourError):
    """A file comes from a later Parlour. It is not damaged, and must be left alone."""


class Interrupted(BaseException):
    """The person pressed ^C, or their line dropped, or the system asked us to stop."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal_number = signal_number
        self.exit_status = 128 + signal_number  # as shells report a death by signal
