"""Big capitals, five dots high, with room for an accent above or below."""

import unicodedata

_GLYPHS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "Æ": ".#### #.#.. ##### #.#.. #.###",
    "Œ": ".#### #.#.. #.### #.#.. .####",
    "Ø": ".#### #..## #.#.# ##..# ####.",
    "Ł": ".#... .#.#. .##.. ##... .####",
    "Ð": ".###. .#..# ###.# .#..# .###.",
    "Đ": ".###. .#..# ###.# .#..# .###.",
    "Þ": "#... ###. #..# ###. #...",
    "ß": ".##. #..# #.#. #..# #.#.",
    "_": ".... .... .... .... ####",
    "-": "... ... ### ... ...",
    "'": "# # . . .",
    " ": ". . . . .",
}
# Accents are two dots high.
_ABOVE = {
    "\u0300": "#. .#",  # grave
    "\u0301": ".# #.",  # acute
    "\u0302": ".#. #.#",  # circumflex
    "\u0303": ".#.# #.#.",  # tilde
    "\u0304": "... ###",  # macron
    "\u0306": "#..# .##.",  # breve
    "\u0307": ". #",  # dot
    "\u0308": "... #.#",  # diaeresis
    "\u030a": "## ##",  # ring
    "\u030b": "#.# #.#",  # double acute
    "\u030c": "#.# .#.",  # caron
}
_BELOW = {
    "\u0326": ".. .#",  # comma
    "\u0327": ".# ##",  # cedilla
    "\u0328": "..#. ..##",  # ogonek
}
_NO_ACCENT = ". ."
_HALVES = {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}  # by the upper and the lower dot


def can_spell(text: str) -> bool:
    return all(base in _GLYPHS and accent in ("", *_ABOVE, *_BELOW) for base, accent in map(_parts, text))


def banner(text: str, dot: str = "██") -> list[str]:
    """Draw text in five rows of big letters, with `dot` for each dot. Accents are left out."""
    glyphs = [_GLYPHS[base].split() for base, _ in map(_parts, text)]
    rows = (".".join(parts) for parts in zip(*glyphs, strict=True))
    return [row.replace(".", " " * len(dot)).replace("#", dot) for row in rows]


def half_banner(text: str) -> list[str]:
    """Draw text in big letters, as three rows of half blocks."""
    rows = [row.replace(" ", ".") for row in banner(text, "#")]
    return halved([*rows, "."])  # five rows make three pairs


def half_letter(letter: str) -> list[str]:
    """Draw one letter and its accent, as five rows of half blocks."""
    base, accent = _parts(letter)
    above, below = _ABOVE.get(accent, _NO_ACCENT), _BELOW.get(accent, _NO_ACCENT)
    return halved(f"{above} . {_GLYPHS[base]} {below}".split())


def halved(rows: list[str]) -> list[str]:
    """Turn each two rows of dots into one row of half blocks."""
    width = max(map(len, rows))
    rows = [row.center(width, ".") for row in rows]
    return [
        "".join(_HALVES[up + down] for up, down in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _parts(letter: str) -> tuple[str, str]:
    """Split a letter into its plain letter and its accents."""
    parts = unicodedata.normalize("NFD", letter)
    return parts[0], parts[1:]
