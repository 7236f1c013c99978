"""From the bytes that a terminal sends to the names of keys.

Curses knows only the sequences in its terminfo entry, and hands over any other as loose letters, which in
these games are moves. So sequences are taken apart here, and an unknown one is swallowed whole.
"""

import re
from typing import NamedTuple

ESC = b"\x1b"
_NAMED = {
    "Up": "[A OA",
    "Down": "[B OB",
    "Right": "[C OC",
    "Left": "[D OD",
    "Home": "[H OH [1~ [7~",
    "End": "[F OF [4~ [8~",
    "PgUp": "[5~",
    "PgDn": "[6~",
    "F1": "OP [11~ [[A",
    "Enter": "OM",
}
_KEYS = {ESC + tail.encode(): name for name, tails in _NAMED.items() for tail in tails.split()}
_KEYS |= {ESC: "Esc", b"\r": "Enter", b"\t": "Tab", b" ": "Space", b"\x7f": "Backspace"}
# The patterns are left for `re` to compile on first use, which is after the first frame.
_TOKEN = rb"""(?sx)
    \x1b \[M ...                  # an old mouse report
  | \x1b \[\[ [A-E]               # a function key of the Linux console
  | \x1b \[ [0-?]* [ -/]* [@-~]   # a control sequence
  | \x1b \[ [0-9]+ \$             # a key of rxvt's, with Shift
  | \x1b O [0-9;]* [@-~]          # a key in application mode
  | [\xc0-\xff] [\x80-\xbf]*      # a character of UTF-8
  | .
"""
_UNFINISHED = rb"""(?sx)(?:
    \x1b (?: \[M .{0,2} | \[\[ | \[ [0-?]{0,32} | O )?
  | [\xc0-\xff] | [\xe0-\xff] [\x80-\xbf] | [\xf0-\xff] [\x80-\xbf]{2}
)\Z"""
_LONGEST_UNFINISHED = 40  # bytes
_LEFT_CLICK = rb"\x1b\[<0;(\d{1,5});(\d{1,5})M"


class Click(NamedTuple):
    row: int
    col: int


def decode(data: bytes, final: bool = False) -> tuple[list[str | Click], bytes]:
    """The keys in a burst of input, and the start of one that may still be on its way.

    With `final` nothing more is coming: a lone Esc is that key, and any other remainder is dropped.
    """
    if len(data) == 1 and b" " < data <= b"~":  # most bursts, and the quickest way
        return [data.decode()], b""
    unfinished = re.search(_UNFINISHED, data[-_LONGEST_UNFINISHED:])
    rest = unfinished[0] if unfinished and not (final and unfinished[0] == ESC) else b""
    tokens = re.findall(_TOKEN, data.removesuffix(rest))
    return [key for token in tokens if (key := _name(token))], b"" if final else rest


def is_alt_key(burst: bytes) -> bool:
    """Alt+x arrives as Esc and x at once. It must neither quit nor move."""
    return burst[:1] == ESC and len(burst[1:].decode(errors="replace")) == 1 and burst[1:] not in b"\x1b[O"


def _name(token: bytes) -> str | Click | None:
    if token in _KEYS:
        return _KEYS[token]
    if click := re.fullmatch(_LEFT_CLICK, token):
        return Click(int(click[2]) - 1, int(click[1]) - 1)
    if token.startswith(b"\x1b[M "):  # the left button, from a terminal with only the old reports
        return Click(token[5] - ord("!"), token[4] - ord("!"))  # which count from that character
    if token.startswith(ESC):
        return None
    if token[0] < 32:
        return "^" + chr(token[0] + 64)
    key = token.decode(errors="ignore")
    return key if key.isprintable() else None
