"""A program that takes a step in each environment of release 1.1.0, and prints what it observes."""

import json

import gymnasium

from parlour.rl import dots_env

OPTIONS = {
    "parlour/Robots-v0": {"rows": 5, "cols": 5},
    "parlour/Worm-v0": {"rows": 4, "cols": 4, "classic": False},
    "parlour/Hangman-v0": {"mode": "easy", "language": "en"},
}
findings = {}

for name, options in OPTIONS.items():
    env = gymnasium.make(name, **options)
    observation, info = env.reset(seed=1)
    findings[name] = {
        "shapes": {key: [space.shape, str(space.dtype)] for key, space in env.observation_space.items()},
        "moves": env.unwrapped.moves,
        "masks": [info["action_mask"], env.unwrapped.action_masks()],
        "limit": env.spec.max_episode_steps,
        "over": env.unwrapped.game.over,
    }
    if "Hangman" not in name:  # whose words may change
        findings[name]["step"] = env.step(0)

env = dots_env(rows=2, cols=2)
env.reset()
turns = []
for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    turns.append([agent, reward, terminated, truncated])
    env.step(None if terminated else int(observation["action_mask"].argmax()))
findings["dots_env"] = {"turns": turns, "last": observation, "moves": env.unwrapped.moves}

print(json.dumps(findings, default=lambda array: array.tolist()))
