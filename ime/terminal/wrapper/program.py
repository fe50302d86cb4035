"""A program in a pseudo-terminal, under a stand-in for the shell that would have started it.

The kernel ignores Ctrl+Z for a program whose parent is outside its session. So the session's
leader is a small supervisor, which stops when the program stops and ends as it ends.
"""

from __future__ import annotations

import contextlib
import os
import signal
import termios
from typing import Any, NoReturn

CANNOT_RUN, NOT_FOUND = 126, 127


class Program:
    def __init__(self, command: list[str], settings: list[Any], rows: int, columns: int) -> None:
        self.terminal, inner = os.openpty()
        termios.tcsetattr(inner, termios.TCSANOW, settings)
        self.resize(rows, columns)
        self._supervisor = os.fork()
        if not self._supervisor:
            try:
                os.close(self.terminal)
                os.login_tty(inner)
                _supervise(command)
            finally:
                os._exit(CANNOT_RUN)
        os.close(inner)
        os.set_blocking(self.terminal, False)
        self.status: int | None = None

    @property
    def reads_password(self) -> bool:
        flags = termios.tcgetattr(self.terminal)[3]
        return bool(flags & termios.ICANON and not flags & termios.ECHO)

    @property
    def erase_key(self) -> bytes:
        key: bytes = termios.tcgetattr(self.terminal)[6][termios.VERASE]
        return key

    def resize(self, rows: int, columns: int) -> None:
        termios.tcsetwinsize(self.terminal, (rows, columns))

    def has_stopped(self) -> bool:
        """Whether the program was suspended. If it has ended, this sets `status`."""
        found, status = os.waitpid(self._supervisor, os.WNOHANG | os.WUNTRACED)
        if found and not os.WIFSTOPPED(status):
            self.status = _shell_status(status)
        return bool(found) and self.status is None

    def resume(self) -> None:
        os.kill(self._supervisor, signal.SIGCONT)

    def close(self) -> None:
        """Hang up on the program, if it is still there."""
        os.close(self.terminal)


def _shell_status(status: int) -> int:
    code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code


def _supervise(command: list[str]) -> NoReturn:
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or taking the terminal would stop the taker
    child = os.fork()
    if not child:
        _execute(command)

    def hang_up(*_: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGHUP)
            os.killpg(child, signal.SIGCONT)
        os._exit(128 + signal.SIGHUP)

    signal.signal(signal.SIGHUP, hang_up)
    # A shell that exits gives the terminal back to its parent's group, which must not die of a key.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_IGN)
    while os.WIFSTOPPED(status := os.waitpid(child, os.WUNTRACED)[1]):
        os.kill(os.getpid(), signal.SIGSTOP)
        os.killpg(child, signal.SIGCONT)
    os._exit(_shell_status(status))


def _execute(command: list[str]) -> NoReturn:
    os.setpgid(0, 0)
    os.tcsetpgrp(0, os.getpid())
    # Python ignores the last two, and a program inherits what is ignored.
    for number in (signal.SIGTTOU, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        os.write(2, f"ime: cannot run {command[0]!r}: {error.strerror}\n".encode())
        os._exit(NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN)
