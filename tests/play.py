"""Games without a terminal."""

from parlour.core.errors import IllegalMove
from parlour.core.frame import Frame, Size
from parlour.core.match import QUIT, Match
from parlour.core.rng import Rng
from parlour.core.rules import COMPUTER, HOUSE, Setup
from parlour.games import find_game

OPTIONS = {
    "hangman": {"mode": "normal"},
    "robots": {"rows": 21, "cols": 78},
    "dots": {"rows": 3, "cols": 4, "level": 1, "initials": "AC"},
    "worm": {"rows": 6, "cols": 8},
}


def new_match(name, seed="1", player="ann", unranked="", daily="", **options):
    game = find_game(name)
    players = (player, COMPUTER) if game.computer else (player,)
    options = {**OPTIONS[name], **options}
    return Match(game.rules, Setup(name, game.version, seed, players, options, 0, unranked, daily))


def random_moves(match, house, players, rng, most=400):
    """Play at random, yielding before each move."""
    for _ in range(most):
        status = match.status()
        if status.ending:
            return
        yield
        open_moves = [(player, move) for player in players for move in match.rules.moves(player)]
        if status.timer is not None and (not open_moves or rng.below(4)):
            match.play(HOUSE, house(), len(match.moves))
        else:
            match.play(*rng.choice(open_moves), len(match.moves))


def finished(name, seed="1", **details):
    """A whole game, played at random."""
    match, game = new_match(name, seed, **details), find_game(name)
    list(random_moves(match, game.house and game.house(match), match.setup.players, Rng(seed, "test")))
    if not match.status().ending:
        match.play(match.setup.players[0], QUIT)
    return match


def text_of(frame):
    rows = []
    for line in frame.lines:
        cells = [" "] * frame.size.cols
        for x, text, _ in line:
            cells[x : x + len(text)] = text
        rows.append("".join(cells).rstrip())
    return "\n".join(rows)


class Keyboard:
    """A screen and its rules, driven by keys as the play loop drives them."""

    def __init__(self, match):
        self.match = match
        self.player = match.setup.players[0]
        self.screen = find_game(match.setup.game).screen(match.setup.options)

    @property
    def view(self):
        return self.match.rules.view(self.player)

    def press(self, *keys):
        for key in keys:
            self.screen.note = ""
            move = self.screen.press(self.view, self.screen.action(key), key)
            while move:
                try:
                    self.match.play(self.player, move)
                except IllegalMove:
                    break
                follow = not self.match.status().ending and self.screen.follow(self.view)
                move = follow and follow[1]
        return self.view

    def frame(self, rows=24, cols=80):
        frame = Frame(Size(rows, cols))
        self.screen.draw(self.view, frame)
        return frame

    def text(self, rows=24, cols=80):
        return text_of(self.frame(rows, cols))
