import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import ime

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def engine():
    return ime.Engine("ngram")


@pytest.fixture(scope="session")
def cli():
    """Runs `ime` in a process of its own; gives its status, output and error text."""

    def run(*arguments, stdin=b""):
        done = subprocess.run(
            [sys.executable, "-m", "ime", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
        )
        assert b"Traceback" not in done.stderr
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run
