"""Gymnasium environments for the games of one player. The reward is the points that a move brings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour.api import HangmanView, RobotsView, WormView, new_game
from parlour.games.hangman import rules as hangman
from parlour.games.hangman.words.letters import LONGEST, letters_of
from parlour.games.robots import rules as robots
from parlour.games.worm import rules as worm
from parlour.rl import rendering

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]

_NEXT = "next"  # in robots and in hangman
_MOST_COUNTED = np.iinfo(np.int32).max  # a bound for counts on which the rules set none


class SoloEnv(gymnasium.Env[Any, Any], ABC):
    """A game for one agent. An action is an index into `moves`; a masked one does and earns nothing."""

    name: str  # of the game
    moves: Sequence[str]
    metadata = {"render_modes": rendering.MODES, "render_fps": rendering.FRAMES_A_SECOND}

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = rendering.checked_mode(render_mode, rendering.MODES)
        self._options = options
        self.game = new_game(self.name, **options)
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = spaces.Dict(self._spaces(self.game.view()))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.game = new_game(self.name, int(self.np_random.integers(2**63)), **self._options)
        self._play_on()
        return self._observe(self.game.view()), {"action_mask": self.action_masks()}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not one of the {len(self.moves)} actions")
        before = self._earned()
        if self.moves[action] in self._open_moves():
            self.game.play(self.moves[action])
        self._play_on()
        reward = float(self._earned() - before)
        info = {"action_mask": self.action_masks()}
        return self._observe(self.game.view()), reward, self.game.over, False, info

    def render(self) -> Any:
        return rendering.render(self.game, self.render_mode)

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each action that is open, and 0 for the others. sb3-contrib asks for this name."""
        open_moves = self._open_moves()
        return np.array([move in open_moves for move in self.moves], np.int8)

    def _open_moves(self) -> list[str]:
        return self.game.moves()

    def _play_on(self) -> None:
        """Make the moves that are not the agent's to decide."""
        if self.game.moves() == [_NEXT]:  # after a cleared level or a solved word
            self.game.play(_NEXT)

    def _earned(self) -> int:
        """Return the sum of the episode's rewards so far."""
        return self.game.scores[0]

    @abstractmethod
    def _spaces(self, view: Any) -> dict[str, spaces.Space[Any]]: ...

    @abstractmethod
    def _observe(self, view: Any) -> Observation: ...


class RobotsEnv(SoloEnv):
    name = "robots"
    moves = (*robots.STEPS, robots.TELEPORT, robots.ZAP)

    def _spaces(self, view: RobotsView) -> dict[str, spaces.Space[Any]]:
        return {
            "field": spaces.Box(0, 1, (3, view.rows, view.cols), np.int8),
            "counts": spaces.Box(0, _MOST_COUNTED, (4,), np.int32),
        }

    def _observe(self, view: RobotsView) -> Observation:
        planes = [_plane(view, cells) for cells in ([view.player], view.robots, view.heaps)]
        counts = [view.charges, view.allowance, view.level, view.worth]
        return {"field": np.stack(planes), "counts": np.array(counts, np.int32)}


class WormEnv(SoloEnv):
    name = "worm"
    moves = tuple(worm.STEPS)

    def _open_moves(self) -> list[str]:
        """List the steps but the one backwards, which the rules take for a step ahead."""
        view: WormView = self.game.view()
        backwards = worm.REVERSE[view.heading] if len(view.body) > 1 else None
        return [step for step in self.game.moves() if step != backwards]

    def _spaces(self, view: WormView) -> dict[str, spaces.Space[Any]]:
        return {
            "field": spaces.Box(0, 1, (3, view.rows, view.cols), np.float32),
            "counts": spaces.Box(0, _MOST_COUNTED, (3,), np.int32),
        }

    def _observe(self, view: WormView) -> Observation:
        # The body fades from the head to the tail, which shows where it heads and which cells open first.
        body = np.zeros((view.rows, view.cols), np.float32)
        rows, cols = zip(*view.body, strict=True)
        body[rows, cols] = np.linspace(1, 0, len(view.body), endpoint=False)
        food = [view.food] if view.food else []
        planes: list[NDArray[Any]] = [_plane(view, [view.body[0]]), body, _plane(view, food)]
        counts = [view.number, view.growth, len(view.body)]
        return {"field": np.stack(planes), "counts": np.array(counts, np.int32)}


class HangmanEnv(SoloEnv):
    name = "hangman"
    # A letter in a word is marked by its action. These marks come after the last action.
    _OTHER_MARKS = _HIDDEN, _SIGN, _PAST_THE_END = range(3)

    def __init__(self, render_mode: str | None = None, mode: str = "normal", language: str = "en") -> None:
        """There is no option for a word file, whose words may have letters that have no action."""
        self.moves = tuple(new_game("hangman", mode=mode, language=language).view().alphabet)
        super().__init__(render_mode, mode=mode, language=language)

    def _spaces(self, view: HangmanView) -> dict[str, spaces.Space[Any]]:
        return {
            "word": spaces.MultiDiscrete([len(self.moves) + len(self._OTHER_MARKS)] * LONGEST),
            "hits": spaces.MultiBinary(len(self.moves)),
            "misses": spaces.MultiBinary(len(self.moves)),
            "counts": spaces.Box(0, _MOST_COUNTED, (4,), np.int32),
        }

    def _observe(self, view: HangmanView) -> Observation:
        word = np.full(LONGEST, len(self.moves) + self._PAST_THE_END, np.int64)
        word[: len(view.mask)] = [self._mark(char, view.language) for char in view.mask]
        return {
            "word": word,
            "hits": np.array([letter in view.hits for letter in self.moves], np.int8),
            "misses": np.array([letter in view.misses for letter in self.moves], np.int8),
            "counts": np.array([view.energy, view.chain, view.streak, view.victories], np.int32),
        }

    def _mark(self, char: str, language: str) -> int:
        letter = letters_of(language).fold(char)
        if letter in self.moves:
            return self.moves.index(letter)
        return len(self.moves) + (self._HIDDEN if char == hangman.HIDDEN else self._SIGN)


def _plane(view: RobotsView | WormView, cells: Iterable[tuple[int, int]]) -> NDArray[np.int8]:
    plane = np.zeros((view.rows, view.cols), np.int8)
    for cell in cells:
        plane[cell] = 1
    return plane
