"""The public names, used as a bot writer would."""

import copy
import pickle
from contextlib import suppress

import pytest

from parlour.api import IllegalMove, Rng, imagine, new_bot, new_game
from parlour.core import record
from parlour.core.rules import Setup
from parlour.games import NAMES, find_game
from parlour.games.dots.rules import Dots

SMALL = {
    "hangman": {},
    "robots": {"rows": 10, "cols": 20},
    "dots": {"rows": 3},
    "worm": {"rows": 6, "cols": 6},
}
every_game = pytest.mark.parametrize("name", NAMES)


def positions(name, seed, most=80):
    """One game at each of its turns, the last included. Our bot gets it far, and chance then ends it."""
    game, rng = new_game(name, seed, **SMALL[name]), Rng(str(seed))
    bot = new_bot(name, level=1) if name == "dots" else new_bot(name, **SMALL[name])
    yield game
    for number in range(2000):
        if game.over:
            return
        game.play(bot(game.view(), rng) if number < most else rng.choice(game.moves()))
        yield game
    pytest.fail("the game does not end")


def play_out(game, seed="1"):
    rng = Rng(seed)
    while not game.over:
        game.play(rng.choice(game.moves()))
    return game


def through_pickle(thing):
    return pickle.loads(pickle.dumps(thing))


def state(game):
    return game.view(), game.moves(), game.turn, game.over, game.scores


@every_game
def test_a_whole_game_has_a_record_that_verifies_and_can_be_followed(name):
    *_, game = positions(name, 1)
    found = record.load(game.record(), find_game)
    assert (found.has_result, found.match.quitter, game.moves()) == (True, None, [])
    assert tuple(found.match.status().scores.values()) == game.scores
    assert found.match.unranked
    assert found.match.millis >= 40 * len(found.match.moves)


@every_game
def test_a_game_that_is_not_over_is_recorded_as_quit_and_goes_on(name):
    game = new_game(name, 1)
    game.play(game.moves()[0])
    assert record.load(game.record(), find_game).match.quitter
    assert not game.over


@pytest.mark.parametrize(("name", "field"), [("robots", "eaten"), ("hangman", "hanged"), ("worm", "ending")])
def test_the_last_view_shows_the_end(name, field):
    assert getattr(play_out(new_game(name, 1, **SMALL[name])).view(), field)


def test_the_usual_options_are_those_of_the_commands():
    sizes = [
        (view.rows, view.cols) for view in (new_game(name).view() for name in ("robots", "dots", "worm"))
    ]
    assert sizes == [(21, 78), (5, 5), (18, 38)]
    assert new_game("hangman").view().mode == "normal"


def test_a_seed_decides_the_game():
    assert new_game("robots", 7).view() == new_game("robots", seed="7").view() != new_game("robots", 0).view()
    assert new_game("robots", 0).view() == new_game("robots", 0).view()
    assert new_game("robots").view() != new_game("robots").view()


def test_in_dots_the_caller_plays_both_seats():
    game = new_game("dots", rows=2, cols=2)
    turns = []
    for move in ("h 0 0", "h 1 0", "v 0 0", "v 0 1"):
        game.play(move)
        turns.append((game.turn, game.view().seat))
    assert (turns, game.scores) == ([(1, 1), (0, 0), (1, 1), (1, 1)], (0, 1))


@pytest.mark.parametrize("seed", range(30))
def test_dots_keeps_in_step_with_the_real_rules_through_copies_and_views(seed):
    rng = Rng(str(seed))
    size = {"rows": 2 + rng.below(5), "cols": 2 + rng.below(5)}
    games = [(new_game("dots", **size), Dots(Setup("dots", 1, "", ("bot", "opponent"), size)))]
    while not games[0][0].over:
        game, rules = rng.choice(games)
        player = ("bot", "opponent")[rules.turn]
        assert (game.moves(), game.turn) == (rules.moves(player), rules.turn)
        assert game.scores == rules.view(None).scores
        if rng.below(10) == 0:
            assert game.view() == rules.view(player)
        if rng.below(10) == 0 and len(games) < 4:
            games.append((game.copy(), copy.copy(rules)))
        if not game.over:
            move = rng.choice(game.moves())
            game.play(move)
            rules.play(player, move)
    for game, rules in games:
        assert record.load(game.record(), find_game).match.rules.view(None) == rules.view(None)


def test_a_game_prints_as_its_board():
    game = new_game("dots", rows=2, cols=2)
    for move in ("h 0 0", "h 1 0", "v 0 0", "v 0 1", "v 1 2"):
        game.play(move)
    assert str(game) == "+---+   +\n| B |\n+---+   +\n        |\n+   +   +\nA 0, B 1; A to move"
    game = new_game("robots", 1, rows=8, cols=9)
    row, col = game.view().player
    assert (str(game).splitlines()[row + 1][col + 1], str(game).count("=")) == ("I", 10)
    game = new_game("worm", 1, rows=4, cols=4)
    row, col = game.view().food
    assert str(game).splitlines()[row + 1][col + 1] == str(game.view().number)
    game = new_game("hangman", 1)
    assert str(game).splitlines()[0].replace(" ", "") == game.view().mask


@every_game
def test_an_imagined_game_and_an_rng_survive_pickle(name):
    rng = Rng("a")
    game = imagine(new_game(name, 1, **SMALL[name]).view(), rng)
    assert state(play_out(through_pickle(game))) == state(play_out(game))
    assert through_pickle(rng).below(2**60) == rng.below(2**60)


@every_game
def test_an_illegal_move_changes_nothing(name):
    for game in positions(name, 2, most=20):
        before = state(game)
        for move in (
            "",
            "quit",
            "hint",
            "pause",
            "auto",
            "lock",
            "tick",
            "deal cat",
            "h 9 9",
            None,
            3,
            ["h"],
        ):
            with pytest.raises(IllegalMove, match="is illegal"):
                game.play(move)
        assert state(game) == before
    with pytest.raises(IllegalMove, match="the game is over"):
        game.play("h")
    assert record.load(game.record(), find_game).has_result


@every_game
@pytest.mark.parametrize("copier", [lambda game: game.copy(), copy.copy, copy.deepcopy, through_pickle])
def test_a_copy_has_the_same_future_and_leaves_the_game_alone(name, copier):
    games = positions(name, 3)
    game = [next(games) for _ in range(9)][-1]
    before = state(game)
    twin = play_out(copier(game))
    assert state(game) == before
    assert play_out(game).record() == twin.record()


@every_game
def test_no_game_is_changed_through_its_view_nor_a_view_by_its_game(name):
    for game in positions(name, 4, most=20):
        before = copy.deepcopy(state(game))
        for field in (*game.view(), game.moves()):
            with suppress(AttributeError):
                field.clear()
        assert state(game) == before
    game = new_game(name, 4, **SMALL[name])
    view = game.view()
    kept = copy.deepcopy(view)
    play_out(game)
    assert view == kept


@every_game
def test_an_imagined_game_looks_like_the_real_one_and_leaves_it_alone(name):
    rng = Rng("imagination")
    for game in positions(name, 5):
        before = copy.deepcopy(state(game))
        imagined = imagine(before[0], rng)
        assert state(imagined) == before
        play_out(imagined)
        assert state(game) == before
    with pytest.raises(ValueError, match="imagined"):
        imagined.copy().record()


@pytest.mark.parametrize("name", ["dots", "robots", "worm"])
def test_what_is_not_left_to_chance_happens_as_imagined(name):
    rng = Rng("imagination")
    for game in positions(name, 6):
        for move in set(game.moves()) - {"t", "next"}:
            real, imagined = game.copy(), imagine(game.view(), rng)
            real.play(move)
            imagined.play(move)
            view = imagined.view()
            if name == "worm" and real.scores != game.scores:
                view = view._replace(food=real.view().food, number=real.view().number)
            assert view == real.view()


def test_chance_is_drawn_afresh_and_from_the_rng_alone():
    view = new_game("robots", 1).view()

    def landing(seed):
        game = imagine(view, Rng(seed))
        game.play("t")
        return game.view().player

    assert len({landing(seed) for seed in "abcdefgh"}) == 8
    assert landing("a") == landing("a")


def test_an_imagined_army_grows_from_the_real_one():
    game = next(
        game for game in positions("robots", 1) if game.view().level == 2 and game.moves() == ["next"]
    )
    imagined = imagine(game.view(), Rng("1"))
    imagined.play("next")
    assert len(imagined.view().robots) >= game.view().army + 6


def test_an_imagined_word_is_any_that_fits(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("bands\nbends\nbinds\nbonds\nbeads\nblobs\nboots\nbandits\n")
    games = (new_game("hangman", seed, words=words) for seed in range(100))
    game = next(game for game in games if finish(game.copy()) == "bands")
    for letter in "do":
        game.play(letter)
    rng = Rng("1")
    answers = {finish(imagine(game.view(), rng, words=words)) for _ in range(40)}
    assert answers == {"bands", "bends", "binds", "beads"}


def finish(game):
    while not game.view().answer:
        game.play(game.moves()[0])
    return game.view().answer


def test_a_word_from_another_list_is_explained(tmp_path):
    (tmp_path / "words.txt").write_text("xyzzyq\n")
    with pytest.raises(ValueError, match="words="):
        imagine(new_game("hangman", words=tmp_path / "words.txt").view(), Rng("1"))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: new_game("chess"), ValueError, "there are hangman, robots, dots, worm"),
        (lambda: new_game("dots", level=2), TypeError, "it has rows, cols"),
        (lambda: new_game("dots", rows=1), ValueError, "from 2 to 20"),
        (lambda: new_game("robots", cols="9"), ValueError, "whole number"),
        (lambda: new_game("worm", rows=5), ValueError, "even"),
        (lambda: new_game("worm", rows=2), ValueError, "from 4 to 250"),
        (lambda: new_game("hangman", mode="medium"), ValueError, "easy, normal or hard"),
        (lambda: new_game("hangman", language="xx"), ValueError, "language"),
        (lambda: new_game("hangman", language="tr"), ValueError, "words=PATH"),
        (lambda: new_game("hangman", words="/no/such/file"), ValueError, "No such file"),
        (lambda: new_game("robots", "x" * 201), ValueError, "200 characters"),
        (lambda: new_bot("dots", level=4), ValueError, "from 0 to 3"),
        (lambda: new_bot("hangman", mode="medium"), ValueError, "easy, normal or hard"),
        (lambda: new_bot("worm", level=1), TypeError, "no option 'level'"),
        (lambda: imagine(new_game("dots"), Rng("1")), TypeError, "takes a view"),
        (lambda: Rng("1").choice([]), IndexError, "empty sequence"),
        (lambda: Rng("1").below(0), ValueError, "1 or more"),
        (lambda: new_game("robots").view().is_safe("t"), ValueError, "teleport_is_free"),
        (lambda: new_game("worm").view().target("y"), ValueError, "steps hjkl"),
    ],
)
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_usual_dots_bot_is_the_engine():
    game, rng = new_game("dots", rows=2, cols=2), Rng("1")
    bot = new_bot("dots")
    while not game.over:
        game.play(bot(game.view(), rng))
    assert game.scores == (3, 1)
