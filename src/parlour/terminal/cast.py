"""A recorded game as an asciicast, version 2."""

import json
from collections.abc import Iterator

from parlour.core.frame import Frame, Size, Span
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.playback import wait_before
from parlour.core.screen import Remarks
from parlour.terminal.look import THEMES

_CODES = {"bold": "1", "underline": "4", "reverse": "7"}
_CODES |= {tone: f"38;5;{colour}" for tone, colour in THEMES["auto"].items()}


def asciicast(game: Game, whole: Match) -> Iterator[str]:
    """The lines of the file."""
    match, screen = Match(game.rules, whole.setup), game.screen(whole.setup.options, game.keys)
    remarks = Remarks(caption=f"{game.title}, played by {' and '.join(whole.setup.players)}")
    needs = screen.needs(match.rules.view(None))
    size = Size(max(needs.rows, 24), max(needs.cols, 80))
    yield json.dumps(
        {"version": 2, "width": size.cols, "height": size.rows, "title": f"Parlour: {game.title}"}
    )
    yield json.dumps([0.0, "o", "\x1b[2J\x1b[?25l"])
    shown, seconds = Frame(size), 0.0
    for count in range(len(whole.moves) + 1):
        if count:
            seconds += wait_before(whole.moves, count - 1)
            _, player, move = whole.moves[count - 1]
            match.play(player, move)
        frame = Frame(size)
        screen.draw(match.rules.view(None), remarks, frame)
        changes = (_paint(y, line) for y, line in enumerate(frame.lines) if line != shown.lines[y])
        yield json.dumps([round(seconds, 3), "o", "".join(changes)])
        shown = frame
    yield json.dumps([round(seconds + 2, 3), "o", f"\x1b[{size.rows};1H\x1b[?25h"])


def _paint(y: int, line: list[Span]) -> str:
    spans = (
        f"\x1b[{x + 1}G\x1b[{';'.join(['0', *(_CODES[word] for word in style.split())])}m{text}"
        for x, text, style in line
    )
    return f"\x1b[{y + 1};1H\x1b[2K{''.join(spans)}\x1b[m"
