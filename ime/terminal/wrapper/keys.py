"""Splitting what the terminal sends into keys, each with its bytes kept for passing on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
# Names for what is not a key.
PASTED = "<pasted>"
PASTE_MARK = "<paste mark>"
REPORT = "<report>"  # the terminal's answer to the program, a mouse event or the like
UNKNOWN = "<unknown>"

_TOKEN = re.compile(
    rb"(?P<report>\x1b\[M...|\x1b[\]P_][ -~][^\x07\x1b]*(?:\x07|\x1b\\))"
    rb"|\x1b\[(?!M)(?P<parameters>[0-?]*)(?P<final>[ -/]*[@-~])"
    rb"|\x1bO(?P<letter>[@-~])"
    rb"|(?P<unfinished>(?:\x1b(?:\[M.{0,2}|\[[0-?]*[ -/]*|O|[\]P_][^\x07\x1b]*\x1b?)?"
    rb"|[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z)"
    rb"|[\xc2-\xf4][\x80-\xbf]{1,3}|.",
    re.DOTALL,
)
_CONTROLS = {0: "ctrl+space", 8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape"}
_CONTROLS |= {32: "space", 127: "backspace"}
_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_LETTERS |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "Z": "shift+tab"}
_NUMBERS = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_NUMBERS |= {7: "home", 8: "end"}
_NUMBERS |= {
    code: f"f{index}"
    for index, code in enumerate([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24], 1)
}
_MODIFIERS = {0: "", 1: "shift+", 4: "ctrl+", 5: "ctrl+shift+"}
_LOCKS = 64 | 128
_KITTY_KEYS = range(0xE000, 0xF900)  # private-use codes: modifiers, keypad and media keys
_RELEASE = 3


class Key(NamedTuple):
    name: str
    data: bytes


class KeyReader:
    def __init__(self) -> None:
        self._held = b""
        self._pasting = False

    @property
    def waiting(self) -> bool:
        """Whether bytes are held that may begin a sequence. If no more follow, call `flush`."""
        return bool(self._held) and not self._pasting

    def feed(self, data: bytes) -> Iterator[Key]:
        data, self._held = self._held + data, b""
        position = 0
        while position < len(data):
            if self._pasting:
                end = data.find(PASTE_END, position)
                if end < 0:
                    cut = data.rfind(b"\x1b", position)
                    end = cut if cut >= 0 and PASTE_END.startswith(data[cut:]) else len(data)
                    self._held = data[end:]
                    yield Key(PASTED, data[position:end])
                    return
                yield Key(PASTED, data[position:end])
                yield Key(PASTE_MARK, PASTE_END)
                self._pasting, position = False, end + len(PASTE_END)
                continue
            token = _TOKEN.match(data, position)
            assert token is not None
            position = token.end()
            if token["unfinished"]:
                self._held = token[0]
            else:
                self._pasting = token[0] == PASTE_START
                yield Key(PASTE_MARK if self._pasting else _name(token), token[0])

    def flush(self) -> Iterator[Key]:
        held, self._held = self._held, b""
        yield Key("escape" if held == b"\x1b" else UNKNOWN, held)


def _name(token: re.Match[bytes]) -> str:
    if token["report"]:
        return REPORT
    if token["letter"]:
        return _LETTERS.get(token["letter"].decode(), UNKNOWN)
    if token["final"]:
        return _sequence_name(token["parameters"].decode(), token["final"].decode())
    try:
        return _character_name(ord(token[0].decode()))
    except UnicodeError:
        return UNKNOWN


def _character_name(code: int) -> str:
    return _CONTROLS.get(code) or (f"ctrl+{chr(code + 64).lower()}" if code < 32 else chr(code))


def _sequence_name(parameters: str, final: str) -> str:
    if not re.fullmatch(r"[\d;:]{0,40}", parameters):
        return REPORT
    fields = [[int(part or 1) for part in field.split(":")] for field in parameters.split(";")]
    number = fields[0][0]
    modifier, event, *_ = [*(fields[1] if len(fields) > 1 else [1]), 1]
    prefix = _MODIFIERS.get((modifier - 1) & ~_LOCKS)
    # Programs such as vim and fish ask for keys in xterm's or kitty's longer form.
    if final == "u" or (final == "~" and number == 27 and len(fields) == 3):
        code = number if final == "u" else fields[2][0]
        if event == _RELEASE or code in _KITTY_KEYS or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            return REPORT
        name = _character_name(code)
        if prefix == "shift+" and len(name) == 1:
            return chr(fields[0][1]) if 32 < [*fields[0], 0][1] < 127 else name.upper()
        if prefix and prefix.startswith("ctrl+") and name in "-/_":
            return "ctrl+_"  # all three send this in the short form
    elif final == "~":
        name = _NUMBERS.get(number, UNKNOWN)
    elif final in _LETTERS and final != "R":  # R ends a report of the cursor's position
        name = _LETTERS[final]
    else:
        return REPORT
    if event == _RELEASE:
        return REPORT
    return UNKNOWN if prefix is None or name == UNKNOWN else prefix + name
