import pickle
import subprocess
import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from parlour.api import Rng, new_bot, new_game
from parlour.games.hangman.rules import MODES
from parlour.games.hangman.words.languages import BUNDLED
from parlour.games.hangman.words.word_list import bundled
from parlour.rl import dots_env
from parlour.rl.rendering import render

every_solo = pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Robots", {}),
        ("Robots", {"rows": 8, "cols": 9}),
        ("Worm", {"rows": 4, "cols": 6}),
        ("Worm", {"classic": True}),
        ("Hangman", {}),
        ("Hangman", {"mode": "easy", "language": "es"}),
    ],
)


@every_solo
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(name, options):
    check_env(gymnasium.make(f"parlour/{name}-v0", **options).unwrapped)


@pytest.mark.parametrize("options", [{}, {"rows": 2, "cols": 3, "level": 2, "second": True}])
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_dots(options):
    check_env(gymnasium.make("parlour/Dots-v0", **options).unwrapped)


@pytest.mark.parametrize(("level", "mine", "result"), [(0, 2, 1), (2, 0, -1)])
@pytest.mark.parametrize("second", [False, True])
def test_dots_against_a_level_pays_at_the_end_for_the_agent_s_seat(level, mine, result, second):
    env = gymnasium.make("parlour/Dots-v0", level=level, second=second)
    observation, info = env.reset(seed=1)
    assert info["action_mask"].sum() == 60 - second
    game, bot, rng, rewards = env.unwrapped.game, new_bot("dots", level=mine), Rng("1"), []
    while not game.over:
        assert game.turn == second
        observation, reward, *_ = env.step(env.unwrapped.moves.index(bot(game.view(), rng)))
        rewards.append(reward)
    assert (rewards[-1], set(rewards[:-1])) == (result, {0})
    assert observation["board"][..., 2].sum() == game.scores[second]


def first_open(env):
    return int(np.argmax(env.unwrapped.action_masks()))


def test_level_3_survives_pickle():
    env = gymnasium.make("parlour/Dots-v0", rows=2, cols=2, level=3, second=True)
    env.reset()
    twin = pickle.loads(pickle.dumps(env))
    assert twin.step(first_open(twin))[-1]["action_mask"].sum() < 10


@pytest.mark.parametrize("name", ["Robots", "Worm", "Hangman", "Dots"])
def test_a_pickled_environment_goes_on_as_the_original_does(name):
    env = gymnasium.make(f"parlour/{name}-v0", render_mode="ansi")
    env.reset(seed=2)
    env.step(first_open(env))
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(first_open(each))
    assert twin.render() == env.render() == str(env.unwrapped.game)
    env.reset(), twin.reset()
    assert twin.render() == env.render()


def test_dots_for_two_renders_and_survives_pickle():
    env = dots_env(2, 2, render_mode="ansi")
    env.reset()
    env.step(0)
    twin = pickle.loads(pickle.dumps(env))
    twin.step(1)
    assert (env.render()[:9], twin.render()[:9]) == ("+---+   +", "+---+---+")
    render_test(dots_env)
    with pytest.raises(ValueError, match="ansi, rgb_array"):
        dots_env(render_mode="window")


@pytest.mark.parametrize("name", ["Robots", "Worm", "Hangman", "Dots"])
def test_the_frames_of_a_video_have_one_even_size_and_show_the_moves(name):
    env = gymnasium.make(f"parlour/{name}-v0", render_mode="rgb_array_list")
    env.reset(seed=2)
    for _ in range(3):
        env.step(first_open(env))
    frames = env.render()
    [(rows, cols, colours)] = {frame.shape for frame in frames}
    assert (rows % 2, cols % 2, colours, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert len({frame.tobytes() for frame in frames}) == 4


@pytest.mark.parametrize("language", BUNDLED)
def test_the_picture_of_hangman_can_show_every_word(language):
    words = [word for mode in MODES for word in bundled(mode, language)]
    game = new_game("hangman", language=language)
    for text in {max(words, key=len), *"".join(words), *game.view().alphabet}:
        shown = SimpleNamespace(view=lambda text=text: game.view()._replace(mask=text))
        assert render(shown, "rgb_array").any()


# PettingZoo exempts its own board games, by name, from these remarks on masks and empty boards.
@pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy|space for each agent|numpy array is all zeros)"
)
@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_dots():
    api_test(dots_env(3, 4), num_cycles=100)
    seed_test(dots_env, num_cycles=100)


@every_solo
def test_rewards_add_up_to_the_score_and_a_masked_action_changes_nothing(name, options):
    env = gymnasium.make(f"parlour/{name}-v0", **options)
    observation, info = env.reset(seed=3)
    game, moves = env.unwrapped.game, env.unwrapped.moves
    bot, rng = new_bot(name.lower(), **options), Rng("1")
    total = refused = 0
    for _ in range(60):
        for action in np.flatnonzero(info["action_mask"] == 0)[:1]:
            before = game.view()
            assert (env.step(action)[1], game.view()) == (0, before)
            refused += 1
        observation, reward, terminated, _, info = env.step(moves.index(bot(game.view(), rng)))
        assert observation in env.observation_space
        total += reward
        if terminated:
            break
    assert total == game.scores[0] > 0
    assert refused or name == "Robots"


def test_the_planes_show_the_robots_field():
    env = gymnasium.make("parlour/Robots-v0")
    field = env.reset(seed=1)[0]["field"]
    view = env.unwrapped.game.view()
    assert [set(map(tuple, np.argwhere(plane))) for plane in field] == [{view.player}, view.robots, set()]


def test_the_worm_fades_to_its_tail():
    env = gymnasium.make("parlour/Worm-v0")
    env.reset(seed=1)
    game, bot = env.unwrapped.game, new_bot("worm")
    while len(game.view().body) < 4:
        head, body, food = env.step("hjkl".index(bot(game.view(), Rng("1"))))[0]["field"]
    view = game.view()
    assert [body[cell] for cell in view.body] == [1, 0.75, 0.5, 0.25]
    assert (head[view.body[0]], head.sum(), food[view.food], food.sum()) == (1, 1, 1, 1)


def test_the_marks_spell_the_mask():
    env = gymnasium.make("parlour/Hangman-v0")
    word = env.reset(seed=1)[0]["word"]
    marks = [*env.unwrapped.moves, "_", "-", " "]
    assert "".join(marks[mark] for mark in word).rstrip() == env.unwrapped.game.view().mask


def test_in_dots_the_winner_is_rewarded_and_sees_their_own_boxes():
    env = dots_env(3, 3)
    env.reset()
    rewards = []
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        if terminated:
            seat = env.possible_agents.index(agent)
            rewards.append(
                (env.unwrapped.game.scores[seat], observation["observation"][..., 2].sum(), reward)
            )
        env.step(None if terminated else int(np.argmax(observation["action_mask"])))
    (fewer, seen_fewer, loss), (more, seen_more, win) = sorted(rewards)
    assert (seen_fewer, seen_more, loss, win) == (fewer, more, -1, 1)


def test_in_dots_a_masked_action_loses():
    env = dots_env()
    env.reset()
    env.step(0)
    env.step(0)
    assert (env.rewards["player_1"], all(env.terminations.values())) == (-1, True)


def test_without_the_extra_there_is_advice_and_the_rest_works():
    program = (
        "import sys; sys.modules['gymnasium'] = sys.modules['numpy'] = None; import parlour.api, parlour.rl"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "parlour.rl needs the extra `rl`; to add it, run" in done.stderr
