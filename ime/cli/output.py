"""Writing users' text so that it stays text."""

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROLS}


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that none moves a cursor or ends a line."""
    return text if text.isprintable() else text.translate(_ESCAPES)
