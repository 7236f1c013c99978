"""The machine players at work, for anyone to watch."""

from functools import partial

from parlour.cli.parser import command, parse
from parlour.cli.playing import new_setup
from parlour.cli.sitting import Sitting
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.rules import Options
from parlour.games import NAMES, find_game
from parlour.terminal.ending import AGAIN, Ending, show_ending
from parlour.terminal.menu import Entry, Menu
from parlour.terminal.table import Table

# For each game: a line about its player, the seconds between moves, and options.
_DEMOS: dict[str, tuple[str, float, Options]] = {
    "hangman": ("plays for flawless streaks", 0.6, {}),
    "robots": ("looks many turns ahead", 0.15, {}),
    "dots": ("the full engine against itself", 0.3, {"level": 3}),
    "worm": ("fills the whole field", 0, {"auto": True}),
}
_BREATHER = 4


def choose(sitting: Sitting) -> None:
    games = [find_game(name) for name in NAMES]
    entries = [Entry(str(number), game.title, _DEMOS[game.name][0]) for number, game in enumerate(games, 1)]
    menu = Menu(sitting.terminal, "Watch the machine play", logo="DEMO")
    while chosen := menu.choose(entries.copy):
        while _show(sitting, games[chosen.place]):
            pass


def _show(sitting: Sitting, game: Game) -> bool:
    """Whether the onlooker stays for another."""
    _, pace, extras = _DEMOS[game.name]
    options = {**command(game.name).rules_from(parse(game.name), sitting.terminal.size), **extras}
    players = ("Machine A", "Machine B") if game.computer else ("Machine",)
    match = Match(game.rules, new_setup(sitting, game, options, players=players))
    effort = sitting.home.effort._replace(megabytes=sitting.home.effort.megabytes // len(players))
    table = Table(sitting.terminal, game, match, effort)
    table.demo, table.pace = True, pace
    table.bots = {} if options.get("auto") else dict.fromkeys(players, partial(game.bot, options, effort))
    table.screen.caption = "Demo · q leaves"
    table.play()
    if match.quitter:
        return False
    ending = Ending(f"{players[0]}: {game.result(match, players[0]).summary}", [], [], None)
    return show_ending(table, ending, "watch another", _BREATHER) == AGAIN
