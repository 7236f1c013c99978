"""Dots for learners: for two, with the conventions of PettingZoo's own board games, and for one."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from parlour.api import DotsView, Game, Rng, new_bot, new_game
from parlour.rl import rendering
from parlour.rl.solo import Observation, SoloEnv

_MODES = [*rendering.MODES, "human"]  # PettingZoo's own test of rendering needs the last
_WIN = 1  # the reward; a loss or an illegal move costs as much
_PLANES = _LEVEL_LINES, _UPRIGHT_LINES, _MY_BOXES, _THEIR_BOXES = range(4)


def dots_env(rows: int = 5, cols: int = 5, render_mode: str | None = None) -> AECEnv:
    env = wrappers.TerminateIllegalWrapper(DotsEnv(rows, cols, render_mode), illegal_reward=-_WIN)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


class DotsEnv(AECEnv):  # type: ignore[misc]
    """Dots for two agents. An action is an index into `moves`. Whoever closes a box moves again.

    The names here that begin with an underscore are those that PettingZoo asks an environment to use.
    """

    metadata = {
        **SoloEnv.metadata,
        "name": "parlour_dots_v0",
        "render_modes": _MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rows: int, cols: int, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = rendering.checked_mode(render_mode, _MODES)
        self._size = {"rows": rows, "cols": cols}
        self.game = new_game("dots", rows=rows, cols=cols)
        self.moves = tuple(self.game.moves())
        self.possible_agents = ["player_0", "player_1"]
        # Each agent has spaces of its own, so that they can be seeded apart.
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_board_space(rows, cols),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. Dots has no chance, so the seed changes nothing."""
        self.game = new_game("dots", "", **self._size)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        open_moves = set(self.game.moves()) if seat == self.game.turn else set()
        return {
            "observation": _board(self.game.view(), seat),
            "action_mask": np.array([move in open_moves for move in self.moves], np.int8),
        }

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(self.moves[action])
        self.agent_selection = self.possible_agents[self.game.turn]
        if self.game.over:
            self.rewards = {agent: _reward(self.game, seat) for seat, agent in enumerate(self.agents)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return rendering.render(self.game, self.render_mode)

    def close(self) -> None:
        """Nothing is held open."""


class DotsAgainstLevel(SoloEnv):
    """Dots for one agent. A step ends when it is the agent's turn again, or the game is over."""

    name = "dots"

    def __init__(
        self,
        render_mode: str | None = None,
        rows: int = 5,
        cols: int = 5,
        level: int = 1,
        second: bool = False,
    ) -> None:
        self.moves = tuple(new_game("dots", rows=rows, cols=cols).moves())
        self._seat = 1 if second else 0
        self._level = level
        self._opponent = new_bot("dots", level=level)
        super().__init__(render_mode, rows=rows, cols=cols)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_opponent": None}  # pickle cannot store level 3's tables

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _opponent=new_bot("dots", level=state["_level"]))

    def _play_on(self) -> None:
        while not self.game.over and self.game.turn != self._seat:
            chance = Rng(str(self.np_random.integers(2**63)))
            self.game.play(self._opponent(self.game.view(), chance))

    def _earned(self) -> int:
        return _reward(self.game, self._seat) if self.game.over else 0

    def _spaces(self, view: DotsView) -> dict[str, spaces.Space[Any]]:
        return {"board": _board_space(view.rows, view.cols)}

    def _observe(self, view: DotsView) -> Observation:
        return {"board": _board(view, self._seat)}


def _board_space(rows: int, cols: int) -> spaces.Box:
    return spaces.Box(0, 1, (rows + 1, cols + 1, len(_PLANES)), np.int8)


def _board(view: DotsView, seat: int) -> NDArray[np.int8]:
    board = np.zeros((view.rows + 1, view.cols + 1, len(_PLANES)), np.int8)
    for kind, row, col in view.drawn:
        board[row, col, _LEVEL_LINES if kind == "h" else _UPRIGHT_LINES] = 1
    for (row, col), owner in view.boxes.items():
        board[row, col, _MY_BOXES if owner == seat else _THEIR_BOXES] = 1
    return board


def _reward(game: Game, seat: int) -> int:
    return _WIN * int(np.sign(game.scores[seat] - game.scores[1 - seat]))
