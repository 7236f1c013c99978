"""irccd's template language, and the bot's replies in it."""

import os
import re
import time
from collections.abc import Mapping
from functools import lru_cache

DEFAULTS = {
    "start": "#{nickname}, the game is started, the word to find is: #{word}",
    "running": "#{nickname}, the game is already running and the word is: #{word}",
    "found": "#{nickname}, nice! the word is now #{word}",
    "asked": "#{nickname}, '#{letter}' is already in place, and that costs a try.",
    "wrong-letter": "#{nickname}, there is no '#{letter}'.",
    "wrong-word": "#{nickname}, this is not the word.",
    "wrong-player": "#{nickname}, let someone else guess first.",
    "win": "#{nickname}, congratulations, the word is #{word}.",
    "dead": "#{nickname}, that was the last try, the word was #{word}.",
    "stopped": "#{nickname}, the game is stopped, the word was #{word}.",
    # These follow the reply to a miss. irccd has no such warnings.
    "three-tries": "",
    "last-try": "",
    # This follows `start` and `running`, if the word has a clue.
    "clue": "",
}
# With no irccd.conf there is no irccd to imitate, and players are told more.
HELPFUL = DEFAULTS | {
    "wrong-player": "#{nickname}, let someone else guess first. After a minute, you may go again.",
    "three-tries": "Three tries left.",
    "last-try": "One try left!",
    "clue": "(clue: #{clue})",
}
_LONGEST = 2000  # characters

_PART = re.compile(r"(?P<twice>[#$@!])(?P=twice)|(?P<sign>[#$@])\{(?P<name>[^{}]*)\}|!\{[^}]*\}|[#$@!]\{")
_COLOURS = [
    *("white", "black", "blue", "green", "red", "brown", "purple", "orange"),
    *("yellow", "lightgreen", "cyan", "lightcyan", "lightblue", "pink", "grey", "lightgrey"),
]
_DEFAULT_COLOUR = 99  # a background can only follow a foreground, so this stands in for none
_ATTRIBUTES = {
    "bold": "\x02",
    "italic": "\x1d",
    "strike": "\x1e",
    "underline": "\x1f",
    "underline2": "\x1f",
    "reverse": "\x16",
    "reset": "\x0f",
}
# What a client may put in a line to colour or stress it.
FORMATTING = re.compile(
    r"\x03(?:(?P<ink>[0-9]{1,2})(?:,(?P<paper>[0-9]{1,2}))?)?"
    r"|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f]"
)


def check(template: str) -> None:
    """Raise ValueError, with the cause, for a template that cannot be used."""
    if len(template) > _LONGEST:
        raise ValueError(f"it is longer than {_LONGEST} characters")
    render(template, {})


def render(template: str, keywords: Mapping[str, str]) -> str:
    """Fill in a template. The values put in, a player's text above all, are never expanded."""
    parts = _parse(time.strftime(template) if "%" in template else template)
    return "".join([text + keywords.get(keyword, "") for text, keyword in parts])


@lru_cache
def _parse(template: str) -> list[tuple[str, str]]:
    """Split a template into stretches of finished text, each with the keyword that follows it, if any."""
    parts, text, position = [], "", 0
    for part in _PART.finditer(template):
        text += template[position : part.start()]
        position = part.end()
        if part["sign"] == "#":
            parts.append((text, part["name"]))
            text = ""
        elif part["sign"] == "$":
            text += os.environ.get(part["name"], "")
        elif part["sign"] == "@":
            text += _formatting(part["name"])
        elif part[0].endswith("{"):
            raise ValueError(f"{part[0]} is not closed")
        else:
            text += part["twice"] or part[0]  # a !{command} stays as it is
    return [*parts, (text + template[position:], "")]


def _formatting(description: str) -> str:
    if not description:
        return _ATTRIBUTES["reset"]
    names = [name.strip().lower() for name in description.split(",")]
    ink, paper, *_ = [*names, ""]
    colour = ""
    if paper in _COLOURS:
        colour = f"\x03{_number(ink)},{_number(paper)}"
    elif ink in _COLOURS:
        colour = f"\x03{_number(ink)}"
    return colour + "".join(_ATTRIBUTES.get(name, "") for name in names)


def _number(colour: str) -> str:
    """Return a colour's IRC number, always in two digits so that a digit in the text after it is safe."""
    return f"{_COLOURS.index(colour):02}" if colour in _COLOURS else str(_DEFAULT_COLOUR)
