"""Big capitals, five dots high."""

from itertools import zip_longest

_GLYPHS = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.", "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.", "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#", "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.", "P": "###. #..# ###. #... #...", "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#", "S": ".### #... .##. ...# ###.", "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.", "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#", "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..", "Z": "#### ...# .##. #... ####",
    "_": ".... .... .... .... ####", "-": "... ... ### ... ...", "'": "# # . . .",
}  # fmt: skip


def can_spell(text: str) -> bool:
    return all(letter in _GLYPHS for letter in text)


def banner(text: str, dot: str = "██") -> list[str]:
    """Five rows, with `dot` for each dot."""
    rows = (".".join(parts) for parts in zip(*(_GLYPHS[letter].split() for letter in text), strict=True))
    return [row.replace(".", " " * len(dot)).replace("#", dot) for row in rows]


def half_banner(text: str) -> list[str]:
    """Three rows of half blocks."""
    rows = banner(text, "#")
    return [
        "".join(" ▄▀█"[2 * (up == "#") + (down == "#")] for up, down in zip_longest(upper, lower))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]
