"""`ime completion`."""

from __future__ import annotations

import argparse

from argcomplete.shell_integration import shellcode


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example, for ~/.bashrc: eval "$(ime completion bash)"'
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "powershell"])


def run(options: argparse.Namespace) -> None:
    print(shellcode(["ime"], shell=options.shell))
