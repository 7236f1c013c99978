"""A game played by bots alone, with no screen and no clock."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from parlour.core.game import GameSpec
from parlour.core.match import QUIT, Match
from parlour.core.rng import Rng
from parlour.core.rules import HOUSE, Bot, Setup

UNRANKED = "played by a bot"


def turns(match: Match, bots: Mapping[str, Bot], house: Callable[[], str] | None = None) -> Iterator[str]:
    """Play until the game ends, naming each player just before their bot moves, so that a caller can stop.

    A game with a timer gives the player one move before each move of the house.
    """
    # A stream each, so that what one bot draws does not change how another plays.
    chance = {player: Rng(match.setup.seed, f"bot {index}") for index, player in enumerate(bots)}
    while not match.status().ending:
        player = next((player for player in bots if match.rules.moves(player)), None)
        if player is not None:
            yield player
            move = bots[player](match.rules.view(player), chance[player])
            match.play(player, move)
        if house and match.status().timer is not None:
            match.play(HOUSE, house())


def for_replay(game: GameSpec, setup: Setup, moves: Iterable[tuple[str, str]]) -> Match:
    """Build a match from these moves, timed for the eye to follow. An unfinished one ends with a quit."""
    match = Match(game.rules, setup)
    pace = game.demo.pace if game.demo else None
    for player, move in moves:
        seconds = match.status().timer if player == HOUSE else pace
        match.play(player, move, match.millis + round(1000 * (seconds or 0)))
    if not match.status().ending:
        match.play(setup.people[0], QUIT, match.millis)
    return match
