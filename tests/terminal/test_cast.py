import json
import random
import re

import pytest

from parlour.core.frame import Frame, Size
from parlour.core.match import Match
from parlour.core.playback import Playback
from parlour.core.playout import turns
from parlour.core.screen import Remarks
from parlour.core.text import width
from parlour.games import NAMES, find_game
from parlour.terminal.cast import asciicast
from tests.play import finished, new_match, new_screen


def put(cells, y, x, text):
    for char in text:
        if width(char) == 0:
            cells[y, x - 1] += char
        for column in range(width(char)):
            cells[y, x + column] = "" if column else char
        x += width(char)
    return x


def visible(cells):
    return {place: text for place, text in cells.items() if text.strip()}


def pictures_in(cast):
    """What a terminal shows after each event."""
    cells, y, x = {}, 0, 0
    for line in cast[1:]:
        for row, col, text in re.findall(
            r"\x1b\[(\d+);(\d+)H|\x1b\[[?\d;]*\w|([^\x1b]+)", json.loads(line)[2]
        ):
            if row:
                y, x = int(row) - 1, int(col) - 1
            x = put(cells, y, x, text)
        yield visible(cells)


def picture_of(screen, view, remarks=None):
    frame, cells = Frame(Size(24, 80)), {}
    screen.draw(view, remarks or Remarks(), frame)
    for y, line in enumerate(frame.lines):
        for x, text, _ in line:
            put(cells, y, x, text)
    return visible(cells)


def drawn_afresh(match, remarks=None):
    """After each move, by a screen that has drawn nothing before."""
    again = Match(find_game(match.setup.game).rules, match.setup)
    for move in (None, *match.moves):
        if move:
            again.play(move.player, move.text)
        yield picture_of(new_screen(match.setup.game, match.setup.options), again.rules.view(None), remarks)


def long_worm():
    match, worm = new_match("worm", auto=True), find_game("worm")
    list(turns(match, {}, worm.house(match)))
    return match


def without_repeats(pictures):
    pictures = list(pictures)
    return [now for before, now in zip([None, *pictures], pictures, strict=False) if now != before]


@pytest.mark.parametrize("name", [*NAMES, "long"])
def test_a_cast_shows_every_picture_of_the_game(name):
    match = long_worm() if name == "long" else finished(name, player="日本e\u0301")
    game = find_game(match.setup.game)
    remarks = Remarks(caption=f"{game.title}, played by {' and '.join(match.setup.players)}")
    cast = list(asciicast(game, match))
    assert without_repeats(pictures_in(cast)) == without_repeats(drawn_afresh(match, remarks))
    if name == "long":
        assert sum(map(len, cast)) < 300 * len(match.moves)


@pytest.mark.parametrize("name", [*NAMES, "long"])
def test_a_replay_shows_the_right_picture_after_any_jump(name):
    match = long_worm() if name == "long" else finished(name)
    game, rng = find_game(match.setup.game), random.Random(1)
    playback = Playback(game, match, new_screen(game.name, match.setup.options), 0)
    expected = list(drawn_afresh(match))
    for action in rng.choices(["back", "forward", "forward", "rewind", "skip", "start", "end"], k=150):
        playback.act(action, 0)
        page = playback.page()
        place = int(re.search(r"(\d+)/", page.remarks.caption)[1])
        assert picture_of(page.screen, page.view) == expected[place]
