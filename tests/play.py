"""Games without a terminal."""

import os

from parlour.core.controllers import Here
from parlour.core.frame import Frame, Size
from parlour.core.game import Effort
from parlour.core.match import QUIT, Match
from parlour.core.playout import turns
from parlour.core.rules import COMPUTER, Setup
from parlour.core.session import Hooks, Session
from parlour.games import find_game
from parlour.store.journal import Journal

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


def new_screen(name, options):
    game = find_game(name)
    return game.screen(options, game.keys)


def play_out(match, bots, house=None, enough=lambda player: False):
    """Play to the end, or until `enough` is true of the player who is to move."""
    for player in turns(match, bots, house):
        if enough(player):
            break
    return match


def random_moves(match, house, players, most=400):
    """Play at random, yielding before each player's move."""

    def at_random(player):
        return lambda view, rng: rng.choice(match.rules.moves(player))

    bots = {player: at_random(player) for player in players}
    for _ in zip(range(most), turns(match, bots, house), strict=False):
        yield


def finished(name, seed="1", **details):
    """A whole game, played at random."""
    match, game = new_match(name, seed, **details), find_game(name)
    list(random_moves(match, game.house and game.house(match), match.setup.players))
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
    """The first player's keys, in a real session in which the house and the computer never move."""

    def __init__(self, match):
        self.match = match
        self.player = match.setup.players[0]
        game = find_game(match.setup.game)._replace(house=None)
        self.screen = game.screen(match.setup.options, game.keys)
        self.now = 0
        self.session = Session(game, match, self.screen, {self.player: Here()}, Hooks(), self.now)

    @property
    def view(self):
        return self.match.rules.view(self.player)

    def press(self, *keys):
        for key in keys:
            self.act(self.screen.keys.action(key))
            if self.session.board().question:  # help is always accepted
                self.act("confirm")
        return self.view

    def act(self, action):
        self.session.act(action, self.now)
        while (deadline := self.session.advance(self.now)) is not None:  # to the end of a run
            self.now = deadline
        return self.view

    def frame(self, rows=24, cols=80, ascii_only=False):
        frame, page = Frame(Size(rows, cols), ascii_only), self.session.board()
        self.screen.draw(page.view, page.remarks, frame)
        return frame

    def text(self, rows=24, cols=80, ascii_only=False):
        return text_of(self.frame(rows, cols, ascii_only))


def under_way(name, player="ann", **details):
    """A ranked game in which the bot has just made the first points."""
    match, game = new_match(name, player=player, **details), find_game(name)
    bot = game.bot(match.setup.options, Effort())
    return play_out(
        match, {player: bot}, game.house and game.house(match), lambda _: match.status().scores[player]
    )


def keep(home, match):
    """Leave an unfinished game for the user of a home folder."""
    Journal.begin(home / ".local/share/parlour/games", match).close()
    for path in (home / ".local", *(home / ".local").rglob("*")):
        os.chown(path, home.stat().st_uid, -1)
