"""Keys as people type them, reduced to the letters of pinyin."""

from __future__ import annotations

from ime.errors import InputError

MOST_KEYS = 20_000
# A breve is often typed for the caron of the third tone.
TONE_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}
_VOWELS = {
    "a": "āáǎàă",
    "e": "ēéěèĕ",
    "i": "īíǐìĭ",
    "o": "ōóǒòŏ",
    "u": "ūúǔùŭ",
    "v": "ǖǘǚǜ",
    "n": " ńňǹ",
    "m": " ḿ",
}
_TONED = [
    (case(marked), case(letter), tone)
    for letter, row in _VOWELS.items()
    for marked, tone in zip(row, (1, 2, 3, 4, 3), strict=False)
    for case in (str.lower, str.upper)
    if marked != " "
]
TONE_OF = {marked: tone for marked, _, tone in _TONED}
_PLAIN = {
    **{code + 0xFEE0: chr(code) for code in range(0x30, 0x7B) if chr(code).isalnum()},
    **{ord(marked): letter for marked, letter, _ in _TONED},
    **str.maketrans("üÜêɑɡ’＇\u3000\u00a0", "vVeag''  "),
}


def checked(keys: str) -> str:
    """`keys` with each accent joined to its letter; refuses what is not keys, or too many."""
    if not isinstance(keys, str):
        raise TypeError(f"keys must be a string, not {type(keys).__name__}")
    if len(keys) > MOST_KEYS:
        raise InputError(f"{len(keys):,} keys are over the limit of {MOST_KEYS:,}")
    if keys.isascii():
        return keys
    import unicodedata

    return unicodedata.normalize("NFC", keys)


def plain_letters(keys: str) -> str:
    """One character for each key: half-width, without tone marks, and with v for ü."""
    return keys if keys.isascii() else keys.translate(_PLAIN)
