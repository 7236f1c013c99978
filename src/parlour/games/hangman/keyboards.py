"""Where each language's usual keyboard has its letters, for the keys that a browser shows."""

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_LAYOUTS = {
    "fr": "azertyuiop qsdfghjklm wxcvbn",
    "de": "qwertzuiop asdfghjkl yxcvbnm",
    "cs": "ěščřžýáíé qwertzuiopú asdfghjklů yxcvbnm",
    "es": "qwertyuiop asdfghjklñ zxcvbnm",
    "da": "qwertyuiopå asdfghjklæø zxcvbnm",
    "no": "qwertyuiopå asdfghjkløæ zxcvbnm",
    "sv": "qwertyuiopå asdfghjklöä zxcvbnm",
    "fi": "qwertyuiopå asdfghjklöä zxcvbnm",
    "is": "qwertyuiopð asdfghjklæö zxcvbnmþ",
    "tr": "qwertyuıopğü asdfghjklşi zxcvbnmöç",
    "el": "ερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "ru": "йцукенгшщзх фывапролджэ ячсмитьбюъ",
    "uk": "йцукенгшщзхї фівапролджє ячсмитьбюґ",
    "he": "קראטופ שדגכעיחל זסבהנמצת",
    "ar": "ضصثقفغعهخحج شسيبلاتنمكط ذءرىةوزظد",
}
_LONGEST_ROW = 11  # of the letters that a layout lacks


def rows_of_keys(language: str, alphabet: str) -> list[str]:
    """Each letter of an alphabet once. Those that the keyboard has no key for follow in their own order."""
    layout = _LAYOUTS.get(language, _QWERTY)
    rows = ["".join(letter for letter in row if letter in alphabet) for row in layout.split()]
    others = "".join(letter for letter in alphabet if letter not in layout)
    rows += [others[start : start + _LONGEST_ROW] for start in range(0, len(others), _LONGEST_ROW)]
    return [row for row in rows if row]
