"""From the bytes that a terminal sends to the names of keys.

Curses knows only the sequences in its terminfo entry, and hands over any other as loose letters, which in
these games are moves. So sequences are taken apart here, and an unknown one is swallowed whole.
"""

import re
from typing import NamedTuple

ESC = b"\x1b"
PASTE_BEGINS, PASTE_ENDS = b"\x1b[200~", b"\x1b[201~"
LONGEST_PASTE = 16_000  # bytes; the rest of a longer one is dropped
# What follows Esc, for each key.
_TAILS = {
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
    # With Shift or Ctrl, xterm adds ;2 or ;5. rxvt has a small letter for an arrow, and $ or ^ in place of ~.
    "Shift+Up": "[1;2A [a",
    "Shift+Down": "[1;2B [b",
    "Shift+Right": "[1;2C [c",
    "Shift+Left": "[1;2D [d",
    "Shift+Home": "[1;2H [1;2~ [7$",
    "Shift+End": "[1;2F [4;2~ [8$",
    "Shift+PgUp": "[5;2~ [5$",
    "Shift+PgDn": "[6;2~ [6$",
    "Ctrl+Up": "[1;5A Oa",
    "Ctrl+Down": "[1;5B Ob",
    "Ctrl+Right": "[1;5C Oc",
    "Ctrl+Left": "[1;5D Od",
    "Ctrl+Home": "[1;5H [1;5~ [7^",
    "Ctrl+End": "[1;5F [4;5~ [8^",
    "Ctrl+PgUp": "[5;5~ [5^",
    "Ctrl+PgDn": "[6;5~ [6^",
    # The keypad in application mode. Its centre key has a sequence even without that mode.
    "0": "Op",
    "1": "Oq",
    "2": "Or",
    "3": "Os",
    "4": "Ot",
    "5": "Ou [E OE [G",
    "6": "Ov",
    "7": "Ow",
    "8": "Ox",
    "9": "Oy",
}
_KEYS = {ESC + tail.encode(): name for name, tails in _TAILS.items() for tail in tails.split()}
_KEYS |= {ESC: "Esc", b"\r": "Enter", b"\t": "Tab", b" ": "Space", b"\x7f": "Backspace"}
# The patterns are left for `re` to compile on first use, which is after the first frame.
_TOKEN = rb"""(?sx)
    \x1b \[200~ .*? \x1b \[201~        # a paste
  | \x1b (?= \x1b \[ (?:200~|M|<) )    # Esc, just before a paste or a click
  | \x1b \[M ...                       # an old mouse report
  | \x1b{1,2} \[\[ [A-E]               # a function key of the Linux console; a second Esc is Alt
  | \x1b{1,2} \[ [0-9]+ \$             # a key of rxvt's, with Shift
  | \x1b{1,2} \[ [0-?]* [ -/]* [@-~]   # a control sequence
  | \x1b{1,2} O [0-9;]* [@-~]          # a key in application mode
  | [\xc0-\xff] [\x80-\xbf]*           # a character of UTF-8
  | .
"""
_UNFINISHED = rb"""(?sx)(?:
    \x1b{1,2} (?: \[M .{0,2} | \[\[ | \[ [0-?]{0,32} | O )?
  | [\xc0-\xff] | [\xe0-\xff] [\x80-\xbf] | [\xf0-\xff] [\x80-\xbf]{2}
)\Z"""
_LONGEST_UNFINISHED = 40  # bytes
_LEFT_CLICK = rb"\x1b\[<0;(\d{1,5});(\d{1,5})M"


class Click(NamedTuple):
    row: int
    col: int


class Paste(NamedTuple):
    text: str  # as it came, so it may hold line ends and control characters


Key = str | Click | Paste


def decode(data: bytes, final: bool = False) -> tuple[list[Key], bytes]:
    """Return the keys in a burst of input, and the start of one that may still be on its way.

    With `final` nothing more is coming: a lone Esc is that key, and any other remainder is dropped.
    """
    if len(data) == 1 and b" " < data <= b"~":  # most bursts, and the quickest way
        return [data.decode()], b""
    rest = _unfinished(data)
    if final and is_only_esc(rest):
        rest = b""
    tokens = re.findall(_TOKEN, data.removesuffix(rest))
    found = [key for token in tokens if (key := _name(token))]
    return found, b"" if final else _bounded(rest)


def is_only_esc(rest: bytes) -> bool:
    """Whether unfinished input may just be the Esc key, pressed once or twice."""
    return rest in (ESC, ESC + ESC)


def is_alt_key(burst: bytes) -> bool:
    """Whether a burst is Alt+x, which arrives as Esc and x at once. It must neither quit nor move."""
    return burst[:1] == ESC and len(burst[1:].decode(errors="replace")) == 1 and burst[1:] not in b"\x1b[O"


def is_tail(burst: bytes) -> bool:
    """Whether a burst looks like the rest of a sequence whose Esc came alone. A lone O is a letter."""
    return burst.startswith(b"[") or (burst.startswith(b"O") and ESC + burst in _KEYS)


def _unfinished(data: bytes) -> bytes:
    after_last_paste = data.rpartition(PASTE_ENDS)[2]
    _, begins, pasted = after_last_paste.partition(PASTE_BEGINS)
    if begins:
        return begins + pasted
    unfinished = re.search(_UNFINISHED, after_last_paste[-_LONGEST_UNFINISHED:])
    return unfinished[0] if unfinished else b""


def _bounded(rest: bytes) -> bytes:
    """Cut a long paste to the part that is wanted and its last bytes, which may begin its end mark."""
    wanted = len(PASTE_BEGINS) + LONGEST_PASTE
    return rest[:wanted] + rest[wanted:][-len(PASTE_ENDS) :]


def _name(token: bytes) -> Key | None:
    if token in _KEYS:
        return _KEYS[token]
    if token.startswith(PASTE_BEGINS):
        pasted = token.removeprefix(PASTE_BEGINS).removesuffix(PASTE_ENDS)
        return Paste(pasted[:LONGEST_PASTE].decode(errors="ignore"))
    if click := re.fullmatch(_LEFT_CLICK, token):
        return Click(int(click[2]) - 1, int(click[1]) - 1)
    if token.startswith(b"\x1b[M "):  # the left button, from a terminal with only the old reports
        return Click(token[5] - ord("!"), token[4] - ord("!"))  # which count from that character
    if token.startswith(ESC):
        return None
    if token < b" ":
        return "^" + chr(token[0] + ord("@"))
    key = token.decode(errors="ignore")
    return key if key.isprintable() else None
