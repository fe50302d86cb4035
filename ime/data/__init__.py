"""Where the shipped data lies."""

import os


def lexicon_file(name: str) -> str:
    return _path("lexicon", name)


def model_file(name: str) -> str:
    return _path("models", name)


def _path(package: str, name: str) -> str:
    # Not importlib.resources: importing it takes longer than the rest of start-up, and a
    # memory map needs a real file anyway.
    module = __import__(f"{__name__}.{package}", fromlist=["__path__"])
    return os.path.join(module.__path__[0], name)
