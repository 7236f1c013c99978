"""What every game must do."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core import record
from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.frame import Frame, Size
from parlour.core.game import Effort
from parlour.core.match import HINT, QUIT, Match
from parlour.core.pages import Help
from parlour.core.rng import Rng
from parlour.core.rules import HOUSE, PAUSE, Setup
from parlour.core.screen import Remarks
from parlour.games import NAMES, find_game
from parlour.games.hangman.channel import Channel
from parlour.terminal.dialogs import draw_help
from parlour.terminal.look import to_ascii
from tests.play import OPTIONS, finished, new_match, new_screen, random_moves, text_of

every_game = pytest.mark.parametrize("name", NAMES)
every_rule_set = pytest.mark.parametrize("name", [*NAMES, "channel"])
SEEDS = [f"seed {number}" for number in range(12)]


def table_for(name, seed):
    """A match, its house and its players."""
    if name == "channel":
        setup = Setup("channel", 1, seed, (), {"collaborative": True})
        return Match(Channel, setup), lambda: "deal planet", ("ann", "bob")
    match, game = new_match(name, seed), find_game(name)
    return match, game.house and game.house(match), match.setup.players


@every_rule_set
def test_random_play_replays_to_the_same_game(name):
    for seed in SEEDS:
        match, house, players = table_for(name, seed)
        list(random_moves(match, house, players))
        again = table_for(name, seed)[0]
        for _, player, move in match.moves:
            again.play(player, move)
        assert again.status() == match.status()
        assert again.rules.view(None) == match.rules.view(None)


@every_rule_set
def test_an_illegal_move_is_refused_and_changes_nothing(name):
    for seed in SEEDS[:4]:
        match, house, players = table_for(name, seed)
        for _ in random_moves(match, house, players, most=60):
            before = copy.deepcopy((match.rules.view(None), match.status(), len(match.moves)))
            for player in (*players, HOUSE):
                for move in ("", "no such move 1", "\x1b[2J", "h 99 99"):
                    with pytest.raises(IllegalMove):
                        match.play(player, move)
            assert (match.rules.view(None), match.status(), len(match.moves)) == before


@every_game
def test_a_stranger_has_no_move(name):
    match, house, players = table_for(name, "1")
    for _ in random_moves(match, house, players, most=20):
        assert match.rules.moves("eve") == []
        for move in (*match.rules.moves("ann"), QUIT, HINT):
            with pytest.raises(IllegalMove):
                match.play("eve", move)


@every_game
def test_nothing_follows_the_end(name):
    match = finished(name)
    assert match.status().timer is None
    for _, player, move in list(match.moves):
        with pytest.raises(IllegalMove):
            match.play(player, move)


@every_game
def test_a_record_gives_the_game_back(name):
    for seed in SEEDS:
        match = finished(name, seed)
        found = record.load(record.dump(match), find_game)
        assert found.has_result
        assert (found.match.setup, found.match.moves) == (match.setup, match.moves)


@every_game
def test_a_view_keeps_the_seed_and_the_word_secret(name):
    match, _, players = table_for(name, "very secret")
    if match.status().timer == 0:
        match.play(HOUSE, "deal planet")
    for player in (*players, None):
        assert "secret" not in repr(match.rules.view(player))
        assert "planet" not in repr(match.rules.view(player))


@every_game
def test_a_running_timer_can_be_paused(name):
    match, house, players = table_for(name, "1")
    for _ in random_moves(match, house, players, most=50):
        if match.status().timer:
            match.play("ann", PAUSE)
            assert match.status().timer is None
            match.play("ann", PAUSE)


@every_game
def test_a_hint_makes_a_game_unranked(name):
    match = new_match(name)
    assert not match.unranked
    match.play("ann", HINT)
    assert "hint" in record.load(record.dump(match), find_game).match.unranked


@every_game
def test_the_bot_makes_legal_moves_in_any_position(name):
    match, house, players = table_for(name, "bot")
    bot = find_game(name).bot(match.setup.options, Effort(seconds=0.05, megabytes=4))
    for _ in random_moves(match, house, players, most=40):
        moves = match.rules.moves("ann")
        if moves and (name != "worm" or "h" in moves):
            assert bot(match.rules.view("ann"), Rng("1")) in moves


@every_game
def test_every_position_fits_the_size_that_it_asks_for_and_has_an_ascii_look(name):
    match, house, players = table_for(name, "look")
    screen = new_screen(name, match.setup.options)
    for _ in random_moves(match, house, players, most=80):
        view = match.rules.view("ann")
        assert Size(24, 80).holds(screen.needs(view))
        tight, loose = Frame(screen.needs(view), ascii_only=True), Frame(Size(60, 200), ascii_only=True)
        screen.draw(view, Remarks(), tight)
        screen.draw(view, Remarks(), loose)
        assert to_ascii(text_of(loose)).count("?") == text_of(loose).count("?")
        assert len(screen.spare_rows(view, tight.page)) >= 3


@every_game
def test_a_screen_that_has_drawn_before_draws_what_a_new_one_would(name):
    match, house, players = table_for(name, "backdrop")
    screen, rng = new_screen(name, match.setup.options), Rng("backdrop")
    for _ in random_moves(match, house, players, most=120):
        view = match.rules.view("ann")
        remarks = rng.choice([Remarks()] * 6 + [Remarks(note="a note"), Remarks(result_follows=True)])
        shape = rng.choice([(Size(24, 80), False)] * 6 + [(Size(24, 80), True), (Size(40, 120), False)])
        used, new = Frame(*shape), Frame(*shape)
        screen.draw(view, remarks, used)
        new_screen(name, match.setup.options).draw(view, remarks, new)
        assert list(map(set, used.lines)) == list(map(set, new.lines))


@every_game
def test_help_shows_all_its_text_and_every_key_at_80x24(name):
    screen, frame = new_screen(name, OPTIONS[name]), Frame(Size(24, 80))
    draw_help(frame, Help("Title", screen.about, screen.keys.help(), screen.legend))
    shown = " ".join(text_of(frame).split())
    assert " ".join(screen.about.split()) in shown
    assert all(" ".join(f"{keys} {does}".split()) in shown for keys, does in screen.keys.help())
    keys = [key for keys in screen.keys.bindings.values() for key in keys]
    assert len(keys) == len(set(keys))
    assert screen.keys.action("F1") == "help"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=3
)


@every_game
@settings(max_examples=60)
@given(data=st.data())
def test_any_option_is_either_refused_or_playable(name, data):
    key = data.draw(st.sampled_from([*OPTIONS[name], "opening", "words", "classic", "auto", "guard"]))
    game = find_game(name)
    try:
        match = new_match(name, **{key: data.draw(JSON)})
    except ParlourError as error:
        assert key.rstrip("s") in str(error)
    else:
        new_screen(name, match.setup.options).draw(match.rules.view(None), Remarks(), Frame(Size(24, 80)))
        assert game.summary(match)
