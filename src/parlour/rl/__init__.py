"""Environments for reinforcement learning. Importing this package registers those of Gymnasium."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401 (so that the advice is given for either)
except ModuleNotFoundError as error:
    from parlour.extras import missing_extra

    raise ModuleNotFoundError(missing_extra("rl", "parlour.rl"), name=error.name) from error

from parlour.rl.dots import dots_env

__all__ = ["dots_env"]

# A good player never loses robots or hangman, and a worm can circle for ever, so an episode has a limit.
gymnasium.register("parlour/Hangman-v0", "parlour.rl.solo:HangmanEnv", max_episode_steps=10_000)
gymnasium.register("parlour/Robots-v0", "parlour.rl.solo:RobotsEnv", max_episode_steps=10_000)
gymnasium.register("parlour/Worm-v0", "parlour.rl.solo:WormEnv", max_episode_steps=100_000)
