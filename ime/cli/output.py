"""What commands write."""

import sys

from ime.escaping import printable as printable


def notify(notice: str) -> None:
    print(f"ime: {printable(notice)}", file=sys.stderr)
