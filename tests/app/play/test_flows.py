"""What a person does, with no terminal."""

import socket

import pytest

from parlour.app.dots.menu import dots_menu
from parlour.app.home.menu import arrive
from parlour.app.play import demo, series, unfinished
from parlour.app.play.request import Request
from parlour.app.results import scoreboard
from parlour.core.errors import ParlourError
from parlour.core.pages import AWAY, Ending, Menu, Play, Scoreboard, Text
from parlour.games import NAMES, find_game
from parlour.hall.workers.client import HallClient, Ticket
from parlour.store.journal import Journal
from parlour.store.journal_files import journals
from tests.play import under_way
from tests.script import INTERRUPT, Until

HANGMAN, ROBOTS, DOTS, WORM = map(find_game, NAMES)
QUIT = "quit", "confirm"


def playing(game, choices=(), **request):
    return lambda visit: series.play(visit, Request(game, dict(choices), **request))


def kept_setup(profile):
    [path] = journals(profile.games, ".jsonl")
    journal = Journal.claim(path, find_game)
    journal.close()
    return journal.match.setup


@pytest.mark.parametrize(
    ("game", "choices", "move", "kept"),
    [
        (HANGMAN, {"mode": "hard"}, "type e", {"mode": "hard"}),
        (
            DOTS,
            {"rows": 3, "cols": 3, "level": 0, "initial": "F"},
            "draw",
            {"rows": 3, "level": 0, "initials": "FC"},
        ),
        (WORM, {"classic": True, "size": (6, 8)}, "left", {"classic": True, "rows": 6, "cols": 8}),
        (ROBOTS, {"guard": True}, "teleport", {"guard": True, "rows": 21}),
    ],
)
def test_the_game_after_a_continued_one_is_of_the_same_kind(run, profile, game, choices, move, kept):
    run(playing(game, choices, seed="1"), move)
    ended = Until(lambda page: isinstance(page, Ending), meanwhile=lambda page: QUIT[bool(page.question)])
    run(unfinished.continue_latest, ended, "again", move)
    setup = kept_setup(profile)
    assert kept.items() <= setup.options.items()
    assert setup.seed != "1"
    assert "seed" not in setup.unranked


def test_a_field_that_was_cut_to_the_terminal_is_cut_afresh(run, profile):
    run(playing(ROBOTS), "teleport", size=(18, 60))
    assert kept_setup(profile).unranked
    run(unfinished.continue_latest, *QUIT, "again", "teleport")
    assert (kept_setup(profile).options["cols"], kept_setup(profile).unranked) == (78, "")


def test_the_games_after_a_seeded_one_differ_and_are_the_same_for_everyone(run):
    def fields():
        visit = run(playing(ROBOTS, seed="1"), "quit", "again", "quit", "back")
        return [ending.play.view.robots for ending in visit.front.shown(Ending)]

    first, second = fields()
    assert first != second
    assert fields() == [first, second]


def test_a_game_with_no_move_is_not_kept(run, profile):
    assert run(playing(HANGMAN)).last_words == []
    assert journals(profile.games, ".jsonl") == []


def test_the_title_s_presets_go_round(run, profile):
    run(arrive, "previous hangman", "next worm", "hangman", "type e")
    assert kept_setup(profile).options["mode"] == "easy"
    assert run(arrive).front.page.entries[0].detail == "your unfinished game of hangman"


def test_an_unfinished_game_can_be_put_off_or_ended(run, profile):
    def start(visit):
        unfinished.ask_then_play(visit, ROBOTS.name)

    run(start, "teleport")
    assert run(start, "new").front.page.view.last == ""
    assert len(journals(profile.games, ".jsonl")) == 1
    run(start, "end")
    assert journals(profile.games, ".jsonl") == []
    assert profile.scores().careers(ROBOTS)[0].played == 1


def test_a_hint_comes_from_the_bot_and_keeps_the_game_off_the_tables(run, profile):
    hinted = Until(lambda page: page.remarks.note.startswith("Hint: "))
    scored = Until(lambda page: not isinstance(page, Play))
    visit = run(playing(ROBOTS), "hint", "confirm", hinted, "sit", scored, "back")
    assert "helped" in visit.front.shown(Ending)[0].remarks[0]
    assert [profile.scores().table(ROBOTS, each) for each in ROBOTS.leaderboards] == [[]] * 4


def test_in_auto_mode_one_game_follows_another_after_a_breather(run):
    ended = Until(lambda page: isinstance(page, Ending))
    visit = run(playing(WORM, {"auto": True, "size": (4, 4)}), ended, 2.9, lambda page: None)
    assert isinstance(visit.front.page, Ending)
    visit = run(playing(WORM, {"auto": True, "size": (4, 4)}), ended, 3.1, "quit")
    assert visit.front.page.view.steps < 3


@pytest.mark.parametrize("name", NAMES)
def test_a_demo_plays_by_itself_and_keeps_nothing(run, profile, name):
    def moved(page):
        return any(getattr(page.view, field, None) for field in ("hits", "last", "drawn", "steps"))

    run(demo.choose, name, Until(moved), "quit", "back")
    assert not profile.games.exists()
    assert not profile.scores().path.exists()


@pytest.mark.parametrize(("action", "shown"), [("", Play), (AWAY, Ending)])
def test_another_demo_begins_by_itself_unless_the_onlooker_is_away(run, action, shown):
    def has_ended(page):
        return isinstance(page, Ending)

    visit = run(demo.choose, "dots", Until(has_ended), action, 4.1)
    assert isinstance(visit.front.page, shown)


def test_the_dots_menu_sets_up_a_game(run):
    visit = run(
        dots_menu, "rows", "answer 3", "next cols", "level", "answer 9", "back", "next initial", "start"
    )
    assert "bad level" in visit.front.shown(Text)[0].text
    assert visit.front.page.view[:2] == (3, 6)
    assert visit.front.page.view.initials == ("B", "C")


def test_the_scores_screen_opens_at_a_score_and_replays_it(run, profile):
    match = under_way("worm")
    match.play("ann", "quit")
    profile.scores().file(WORM, match, "ann", 0, pytest.fail)
    visit = run(scoreboard.browse, "row 0", "end", "quit", "game 1", "next", "tab 5", "back")
    tables = [page.table.title for page in visit.front.shown(Scoreboard)]
    assert tables == ["Open edges", "Open edges", "This week", "All time", "Players"]
    assert " end" in visit.front.shown(Play)[-1].remarks.caption


def test_sounds_follow_the_moves_unless_they_are_switched_off(run, profile):
    assert len(run(playing(HANGMAN), "type e", "type a").front.tunes) == 2
    assert run(playing(HANGMAN, {"quiet": True}), "type e").front.tunes == []
    silent = profile._replace(settings=profile.settings._replace(sound=False))
    assert run(playing(HANGMAN), "type e", profile=silent).front.tunes == []


@pytest.fixture
def visitor(profile, tmp_path):
    (tmp_path / "live").mkdir()
    return profile._replace(may_name_files=False)


@pytest.mark.parametrize(
    "flow",
    [
        playing(HANGMAN, {"words": "words"}),
        playing(ROBOTS, record_to="record"),
        lambda visit: series.restore(visit, Request(DOTS), "dots.save"),
    ],
)
def test_a_visitor_can_name_no_file_however_the_request_was_made(run, visitor, flow):
    with pytest.raises(ParlourError, match="names a file"):
        run(flow, profile=visitor)


def test_control_c_takes_a_visitor_back_to_the_title(run, visitor, tmp_path):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        hall = HallClient(Ticket("ann"), ours, tmp_path)
        visit = run(arrive, "robots", "teleport", INTERRUPT, "back", profile=visitor, hall=hall)
    assert [page.entries[0].action for page in visit.front.shown(Menu)] == ["hangman", "continue"]
