"""The colours of the tones, and ASCII for terminals that have nothing else."""

import locale
import os
import sys
import unicodedata

from parlour.core.text import width

_TONES = ("you", "foe", "good", "prize", "accent", "faint", "frame")
# Numbers of the 256 colours. "auto" keeps to middle tones, which read on a dark and on a light background.
THEMES = {
    "auto": dict(zip(_TONES, (32, 167, 35, 172, 134, 244, 66), strict=True)),
    "dark": dict(zip(_TONES, (81, 203, 84, 221, 177, 246, 67), strict=True)),
    "light": dict(zip(_TONES, (25, 160, 28, 130, 91, 241, 60), strict=True)),
    "mono": {},
}
EIGHT_COLOURS = {"you": 6, "foe": 1, "good": 2, "prize": 3, "accent": 5}

_STAND_INS = {
    "+": "╭╮╰╯╔╗╚╝╩",
    "-": "─·",
    "=": "═",
    "|": "│║",
    "o": "━┃┏┓┗┛",
    "#": "█■",
    ".": "╌░",
    ":": "╎",
    "<": "‹←",
    ">": "›▸→",
    "/": "╱",
    "\\": "╲",
    "*": "◆★",
    '"': "“”",
    "^": "↑",
    "v": "↓▼",
    "%": "▒",
    "##": "🟩🟦",
    "++": "🟨",
    "xx": "🟥",
}
_ASCII = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def ascii_locale() -> bool:
    # Python turns the C locale into C.UTF-8 for itself, which says nothing of what the terminal can show.
    coerced = (
        sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8" and "PYTHONUTF8" not in os.environ
    )
    return "utf" not in (os.environ.get("LANG", "") if coerced else locale.getencoding()).lower()


def to_ascii(text: str) -> str:
    """Replace text with the nearest ASCII of the same width."""
    text = text.translate(_ASCII)
    if text.isascii():
        return text
    bases = (unicodedata.normalize("NFD", letter)[0] for letter in text)
    return "".join(
        base if base.isascii() else "?" * width(letter) for base, letter in zip(bases, text, strict=True)
    )
