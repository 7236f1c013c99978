"""Environments for reinforcement learning. Importing this package registers those of Gymnasium."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401 (so that the advice is given for either)
except ModuleNotFoundError as error:
    from parlour.extras import missing_extra

    raise ModuleNotFoundError(missing_extra("rl", "parlour.rl"), name=error.name) from error

from parlour.rl.dots import dots_env

__all__ = ["dots_env"]

# An episode has a limit, since a good player never loses robots or hangman, a worm can circle for ever, and
# a masked action changes nothing.
gymnasium.register("parlour/Dots-v0", "parlour.rl.dots:DotsAgainstLevel", max_episode_steps=10_000)
gymnasium.register("parlour/Hangman-v0", "parlour.rl.solo:HangmanEnv", max_episode_steps=10_000)
gymnasium.register("parlour/Robots-v0", "parlour.rl.solo:RobotsEnv", max_episode_steps=10_000)
gymnasium.register("parlour/Worm-v0", "parlour.rl.solo:WormEnv", max_episode_steps=100_000)
