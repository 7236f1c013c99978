"""Take the last stick."""

from parlour.games.nim.game import GAME

from parlour.cli.parser import add_game_options
from parlour.cli.running import play


def configure(parser):
    add_game_options(parser)


def run(args):
    play(args, GAME, {})
