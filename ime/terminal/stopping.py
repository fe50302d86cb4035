"""Leaving because of a signal."""

HANG_UP = 1


class Stopped(Exception):
    """Unwinds a front end, so that it restores the terminal, and gives the exit status."""

    def __init__(self, signal_number: int = HANG_UP) -> None:
        self.status = 128 + signal_number
