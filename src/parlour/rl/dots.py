"""A PettingZoo environment for dots, with the conventions of that library's own board games."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from parlour.api import DotsView, new_game

_WIN = 1  # the reward; a loss or an illegal move costs as much
_PLANES = _LEVEL_LINES, _UPRIGHT_LINES, _MY_BOXES, _THEIR_BOXES = range(4)


def dots_env(rows: int = 5, cols: int = 5) -> AECEnv:
    env = wrappers.TerminateIllegalWrapper(DotsEnv(rows, cols), illegal_reward=-_WIN)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


class DotsEnv(AECEnv):  # type: ignore[misc]
    """Dots for two agents. An action is an index into `moves`. Whoever closes a box moves again.

    The names here that begin with an underscore are those that PettingZoo asks an environment to use.
    """

    metadata = {"name": "parlour_dots_v0", "render_modes": [], "is_parallelizable": False}
    render_mode = None

    def __init__(self, rows: int, cols: int) -> None:
        super().__init__()
        self._size = {"rows": rows, "cols": cols}
        self.game = new_game("dots", rows=rows, cols=cols)
        self.moves = tuple(self.game.moves())
        self.possible_agents = ["player_0", "player_1"]
        # Each agent has spaces of its own, so that they can be seeded apart.
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (rows + 1, cols + 1, len(_PLANES)), np.int8),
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
        view: DotsView = self.game.view()
        board = np.zeros((view.rows + 1, view.cols + 1, len(_PLANES)), np.int8)
        for kind, row, col in view.drawn:
            board[row, col, _LEVEL_LINES if kind == "h" else _UPRIGHT_LINES] = 1
        for (row, col), owner in view.boxes.items():
            board[row, col, _MY_BOXES if owner == seat else _THEIR_BOXES] = 1
        open_moves = set(self.game.moves()) if seat == view.turn else set()
        return {
            "observation": board,
            "action_mask": np.array([move in open_moves for move in self.moves], np.int8),
        }

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(self.moves[action])
        self.agent_selection = self.possible_agents[self.game.turn]
        if self.game.over:
            first, second = self.game.scores
            reward = _WIN * int(np.sign(first - second))
            self.rewards = dict(zip(self.agents, (reward, -reward), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> None:
        """Nothing is rendered: `parlour replay` shows `env.unwrapped.game.record()`."""

    def close(self) -> None:
        """Nothing is held open."""
