"""Running the network in another process, so that no key waits for it, even while it loads."""

from __future__ import annotations

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any

from ime.config import Config
from ime.errors import ImeError
from ime.terminal.messages import Request
from ime.terminal.method import InputMethod

# The worker finds the modules that this process found, and none from the current directory.
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class BackgroundRefiner:
    """Refines the lists of `method`, always the newest first.

    `call_soon` is called from another thread, and must run its argument on the method's own.
    That returns whether the screen needs redrawing.
    """

    def __init__(
        self,
        method: InputMethod,
        config: Config,
        overrides: dict[str, Any],
        call_soon: Callable[[Callable[[], bool]], object],
    ) -> None:
        self._method = method
        self._setup = (config, {**overrides, "user": "read"})
        self._call_soon = call_soon
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._worker: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._converse, daemon=True)
        self._closed = False

    def start(self) -> None:
        if self._thread.ident is None:
            self._method.refine_with(self._requests.put)
            self._thread.start()

    def close(self) -> None:
        self._closed = True
        self._method.refine_with(None)
        self._requests.put(None)
        if self._worker is not None:
            self._worker.kill()  # it only reads, and may be busy loading
        if self._thread.ident is not None:
            self._thread.join()

    def _converse(self) -> None:
        try:
            with subprocess.Popen(
                [sys.executable, "-P", "-c", _WORKER, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            ) as worker:
                self._worker = worker
                assert worker.stdin is not None and worker.stdout is not None
                if self._closed:
                    worker.kill()
                # Keys typed while the network loads pile up here, where the stale ones are dropped.
                _ask(worker.stdin, worker.stdout, self._setup)
                while (request := self._newest()) is not None:
                    self._deliver(request, _ask(worker.stdin, worker.stdout, request))
        except ImeError as error:
            self._report(str(error))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._report("its process has ended")

    def _newest(self) -> Request | None:
        request = self._requests.get()
        while request is not None and not self._requests.empty():
            request = self._requests.get()
        return request

    def _deliver(self, request: Request, choices: Any) -> None:
        if not self._closed:
            self._call_soon(lambda: self._method.refined(request, choices))

    def _report(self, cause: str) -> None:
        def notify() -> bool:
            self._method.refine_with(None)
            self._method.notice = f"Going on without the network: {cause}"
            return True

        if not self._closed:
            self._call_soon(notify)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _ask(questions: IO[bytes], answers: IO[bytes], question: object) -> Any:
    _send(questions, question)
    answer = pickle.load(answers)
    if isinstance(answer, ImeError):
        raise answer
    return answer


def serve() -> None:
    """The worker. It ends when its input does, however the front end ended."""
    with contextlib.suppress(EOFError, BrokenPipeError):
        try:
            _answer(sys.stdin.buffer, sys.stdout.buffer)
        except ImeError as error:
            _send(sys.stdout.buffer, error)


def _answer(questions: IO[bytes], answers: IO[bytes]) -> None:
    config, overrides = pickle.load(questions)
    engine = config.open_engine(**overrides)
    engine.convert("shishi", "我来")  # loads the network before the first key needs it
    _send(answers, None)
    composer, epoch = engine.composer(), -1
    while True:
        request: Request = pickle.load(questions)
        if (epoch, composer.context) != (request.epoch, request.context):
            composer, epoch = engine.composer(request.context), request.epoch
        composer.traditional = request.traditional
        composer.replace(request.keys)
        composer.refine()
        count = len(composer.candidates(request.length))
        _send(answers, [composer.choice(index) for index in range(count)])
