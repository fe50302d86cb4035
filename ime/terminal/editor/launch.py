"""Running the editor on the user's terminal, and seeing that its text survives every way out."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any

from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from ime.config import Config
from ime.errors import InputError
from ime.escaping import printable, printable_lines
from ime.terminal import cells
from ime.terminal.editor.application import Editor
from ime.terminal.editor.files import Drafts, TextFile
from ime.terminal.method import InputMethod
from ime.terminal.refining import BackgroundRefiner
from ime.terminal.stopping import Stopped

ABANDONED = 130
_STOP_SIGNALS = () if sys.platform == "win32" else (signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT)


class _SteadyOutput(Vt100_Output):
    """Terminals disagree on the width of joined emoji, so the cursor is put after each by hand."""

    def write(self, data: str) -> None:
        if len(data) == 1 or data.isascii():
            super().write(data)
        else:
            size = cells.width(data)
            self.write_raw(f"\x1b7{' ' * size}\x1b8{data}\x1b8\x1b[{size}C")


def edit(config: Config, overrides: dict[str, Any], path: str | None, recover: bool) -> int:
    """Edit the file at `path`, or text for standard output. Return the exit status."""
    engine = config.open_engine(**overrides)
    method = InputMethod(engine, config.terminal)
    file = None if path is None else TextFile(path)
    drafts = Drafts(path)
    draft = drafts.newest()
    command = "ime --recover" if path is None else f"ime edit --recover {shlex.quote(path)}"
    if recover and draft is None:
        raise InputError("there is no text to recover")
    with _terminal_output() as output:
        editor = Editor(method, file, private=overrides["user"] is not True, output=output)
        if recover and draft:
            with open(draft, encoding="utf-8", newline="") as kept:
                editor.text.replace_all(kept.read())
        elif draft and not method.notice:
            method.notice = f"Unsaved text was kept: {command}"
        refiner = BackgroundRefiner(method, config, overrides, lambda job: _call_soon(editor, job))
        if engine.has_network:
            editor.application.after_render += lambda _: refiner.start()
        gc.freeze()  # a full collection of what start-up made would delay a key
        gc.enable()
        settled = False
        try:
            finished = asyncio.run(_run(editor, refiner))
            if finished and file is None:
                _print(editor.text.content)
            settled = True
            return 0 if finished else ABANDONED
        except Stopped as stop:
            return stop.status
        finally:
            if not settled:
                _rescue(editor, drafts, command)
            if recover and draft:
                with contextlib.suppress(FileNotFoundError):
                    os.remove(draft)


@contextlib.contextmanager
def _terminal_output() -> Iterator[Output]:
    """The terminal that the keys come from, wherever standard output goes."""
    if sys.platform == "win32":
        yield create_output(always_prefer_tty=True)
        return
    descriptor = next((fd for fd in (1, 2) if os.isatty(fd)), None)
    descriptor = os.open("/dev/tty", os.O_WRONLY) if descriptor is None else os.dup(descriptor)
    screen = os.fdopen(descriptor, "w", encoding="utf-8")
    try:
        yield _SteadyOutput.from_pty(screen, term=os.environ.get("TERM"))
    finally:
        with contextlib.suppress(OSError):  # after a hang-up
            screen.close()


async def _run(editor: Editor, refiner: BackgroundRefiner) -> bool:
    application, loop = editor.application, asyncio.get_running_loop()

    def stop(error: BaseException) -> None:
        if application.is_running and not application.is_done:
            application.exit(exception=error)

    for number in _STOP_SIGNALS:
        loop.add_signal_handler(number, stop, Stopped(number))
    loop.set_exception_handler(lambda _, report: stop(report.get("exception", RuntimeError())))
    try:
        return await application.run_async(set_exception_handler=False)
    except (EOFError, OSError):
        raise Stopped from None  # the terminal has gone
    finally:
        # A shell repeats the hang-up to its jobs, and that must not cut the rescue short.
        for number in _STOP_SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)
        refiner.close()


def _call_soon(editor: Editor, job: Callable[[], bool]) -> None:
    def run() -> None:
        if job():
            editor.application.invalidate()

    if loop := editor.application.loop:
        loop.call_soon_threadsafe(run)


def _rescue(editor: Editor, drafts: Drafts, command: str) -> None:
    text = editor.unsaved
    if text is None:
        return
    try:
        path = drafts.keep(text)
        with contextlib.suppress(OSError):
            _write(2, printable(f"ime: the text is kept in {path}; `{command}` opens it") + "\n")
    finally:
        if editor.file is None:
            with contextlib.suppress(OSError):
                _print(text)


def _print(text: str) -> None:
    if os.isatty(1):
        text = printable_lines(text)
    _write(1, text if not text or text.endswith("\n") else text + "\n")


def _write(descriptor: int, text: str) -> None:
    """Write past `sys.stdout`, which would try again at exit if this fails."""
    with open(descriptor, "w", encoding="utf-8", errors="replace", closefd=False) as file:
        file.write(text)
