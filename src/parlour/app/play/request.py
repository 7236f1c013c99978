"""A game that a person asks for: by a command's flags, a menu's preset, or "play again"."""

import os
import time
from typing import NamedTuple

from parlour.app.visit import Visit
from parlour.core.game import Choices, GameSpec, Plan, Requester
from parlour.core.match import Match
from parlour.core.pages import stepped
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games import CATALOGUE, load


class Request(NamedTuple):
    game: GameSpec
    choices: Choices = {}
    seed: str | None = None  # None for a fresh one, and a game that can be ranked
    record_to: str | None = None  # the name of a file for the finished game
    first_moves: tuple[str, ...] = ()  # already made, by whoever was to move

    def plan(self, visit: Visit) -> Plan:
        """Turn the choices into a plan for this person, and for the room that they have now."""
        profile = visit.profile
        requester = Requester(
            profile.player,
            visit.front.size,
            locate=lambda name: os.path.abspath(profile.locate(name)),
            learnt=lambda: visit.memory.recall(self.game.name),
            is_narrow=visit.front.is_narrow,
        )
        return self.game.prepare({**profile.settings.choices(), **self.choices}, requester)

    def match(self, visit: Visit, plan: Plan) -> Match:
        game, unranked = self.game, plan.unranked
        if self.seed is not None and not unranked:
            unranked = "started with --seed"
        seed = os.urandom(12).hex() if self.seed is None else self.seed
        setup = Setup(game.name, game.version, seed, plan.players, plan.options, int(time.time()), unranked)
        match = Match(game.rules, setup)
        for move in self.first_moves:
            match.play(next(player for player in plan.players if match.rules.moves(player)), move)
        return match

    def next(self) -> "Request":
        """The request for the next game. After a seeded one it differs, but is the same for everyone."""
        seed = None if self.seed is None else f"{Rng(self.seed, 'next game').below(2**60):x}"
        return self._replace(seed=seed, first_moves=())


def require_room(visit: Visit, game: GameSpec, match: Match) -> None:
    """Refuse to start what cannot be shown. A game that follows another waits for room instead."""
    screen = game.screen(match.setup.options, game.keys)
    visit.front.require(screen.needs(match.rules.view(None)))


def last_choices(visit: Visit, name: str) -> Choices:
    """What this person last chose for a game: in its own menu if it has one, or else among its presets."""
    listing = CATALOGUE[name]
    if listing.menu_choices:
        choices: Choices = load(listing.menu_choices)(visit)
        return choices
    return listing.presets.get(last_preset(visit, name), {})


def last_preset(visit: Visit, name: str) -> str:
    """The name of the preset last chosen for a game, or else of its first, or nothing if it has none."""
    presets, remembered = CATALOGUE[name].presets, visit.remembered(name).items()
    chosen = [preset for preset, choices in presets.items() if choices.items() <= remembered]
    return next(iter(chosen or presets), "")


def step_preset(visit: Visit, name: str, step: int) -> None:
    presets = CATALOGUE[name].presets
    labels = list(presets)
    label = stepped(labels, last_preset(visit, name), step)
    visit.remember(name, presets[label])
