"""Big capitals, five dots high."""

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
_HALVES = {"  ": " ", " #": "▄", "# ": "▀", "##": "█"}  # by the upper and the lower dot


def can_spell(text: str) -> bool:
    return all(letter in _GLYPHS for letter in text)


def banner(text: str, dot: str = "██") -> list[str]:
    """Five rows, with `dot` for each dot."""
    rows = (".".join(parts) for parts in zip(*(_GLYPHS[letter].split() for letter in text), strict=True))
    return [row.replace(".", " " * len(dot)).replace("#", dot) for row in rows]


def half_banner(text: str) -> list[str]:
    """Three rows of half blocks."""
    rows = banner(text, "#")
    rows.append(" " * len(rows[0]))  # five rows make three pairs
    return [
        "".join(_HALVES[up + down] for up, down in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
