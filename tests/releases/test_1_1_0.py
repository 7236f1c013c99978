"""A player's folders and a hall's folder as release 1.1.0 left them. Never make them again.

The hall's host key is left out. Its members' SSH keys are those of `Hall.make_known_key`.
"""

import json
import re
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest

from parlour.store.settings import Settings, read_settings
from tests.web.browsing import press, see

RELEASE = Path(__file__).with_name("1.1.0")
DAY = "2026-12-29"  # on which they were made


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(RELEASE / "home", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def hall(closed_hall):
    shutil.copytree(RELEASE / "hall", closed_hall.folder, symlinks=True)
    for key in ("ann", "ann-phone", "bob", "rude"):
        closed_hall.make_known_key(key)
    return closed_hall.start_with_web("--words", RELEASE / "hall/offered-words")


@pytest.fixture
def come_back(hall, browse):
    """Opens an address in the browser that took a name, with the cookie that the release gave it."""

    def open_page(name, address):
        page = browse(f"{hall.url}/scores")
        cookie = {"name": "parlour", "value": f"{name}.{(name * 43)[:43]}", "url": hall.url}
        page.context.add_cookies([cookie])
        page.goto(hall.url + address)
        return page

    return open_page


@pytest.mark.parametrize(
    ("command", "as_it_was_left"),
    [
        ("hangman", ["French", "Wrong Q"]),
        ("robots", ["<0>", "← x"]),
        ("thew", ["classic rules", "PAUSED"]),
        ("dots", ["3x3  practice, strength 5", "Your turn"]),
    ],
)
def test_a_player_s_unfinished_game_goes_on(home, tmux, command, as_it_was_left):
    pane = tmux.open(command)
    pane.expect("Unfinished")
    pane.press("c")
    pane.expect(*as_it_was_left)


def test_a_player_s_scores_daily_lesson_and_settings_hold(home, shell, tmux):
    scores = json.loads(shell(f"parlour scores --json --day {DAY}").stdout)
    assert [row["score"] for row in scores["worm"]["tables"]["open"]] == [9]
    assert [row["player"] for row in scores["hangman"]["daily"][DAY]] == ["root"]
    assert "ending: finished" in shell("parlour verify --game 1").stdout
    settings = read_settings(home / ".config/parlour/settings.toml")
    assert settings == Settings(theme="dark", keys={"robots": {"left": ("x", "Left")}})
    pane = tmux.open("parlour")
    pane.expect("Dots")
    pane.press("3")
    pane.expect("Unfinished dots")
    pane.press("n", "t")
    assert re.search(r"Third sides +done", pane.expect("Learn to win"))


def test_a_hall_s_names_keys_and_bans_hold(hall):
    assert [hall.knock("ann", key) for key in ("ann", "ann-phone")] == ["", ""]
    assert "belongs to another key" in hall.knock("ann", "bob")
    assert "belongs to another key" in hall.knock("cy", "bob")
    assert "banned" in hall.knock("polite", "rude")
    assert sorted(hall.order("bans").stdout.splitlines()) == ["198.51.100.7", "rude, 1 device, 192.0.2.0/24"]


def test_a_hall_s_scores_and_unfinished_games_hold(hall, shell):
    scores = json.loads(shell(f"{hall.ssh('ann')} scores --json --day {DAY}").stdout)
    assert [row["player"] for row in scores["worm"]["tables"]["open"]] == ["cy"]
    assert [row["player"] for row in scores["hangman"]["daily"][DAY]] == ["ann"]
    for name, kind in (("ann", "Unfinished robots of"), ("bob", "Unfinished robots (the daily of")):
        pane = hall.visit(name, "robots")
        pane.expect(kind)
        pane.press("c")
        pane.expect("<0>")


def test_a_hall_s_blocks_and_tallies_hold(hall):
    ann, bob = hall.visit("ann"), hall.visit("bob")
    bob.expect("Welcome to Tilde Hall, bob")
    ann.expect("Welcome")
    visitor, _ = json.loads(hall.order("who", "--json").stdout)
    assert {"name", "doing", "since", "address", "door"} <= visitor.keys()
    bob.press("f", "b")
    assert re.search(r"rude +blocked", bob.expect("Choose someone"))
    bob.press("q", "q")
    ann.type("fcnbob\r1")
    bob.click(*bob.find("Accept"))
    ann.expect("Your turn")
    ann.type("Qry")  # so that this game is void
    ann.expect("against bob: 0 won, 1 lost.")
    bob.expect("against ann: 1 won, 0 lost.")


def test_a_browser_keeps_its_name_its_settings_its_lessons_and_its_games(come_back):
    page = come_back("cy", "/learn")
    see(page, "Third sidesdone")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    press(page, "Back")
    see(page, "Welcome to Tilde Hall, cy")

    page, boards = come_back("di", "/"), []
    for _ in range(2):  # a friend's word, and a teacher's list
        press(page, "Continue")
        boards.append(page.locator(".board").inner_text())
        press(page, "Quit")
        press(page, "End it")
        press(page, "Leave")
    assert sorted(bool(re.search("purrs|neighs", board)) for board in boards) == [False, True]
    assert any("tusks" in board for board in boards)


def test_every_address_still_answers(hall, shell):
    for address in (RELEASE / "addresses.txt").read_text().split():
        with urlopen(hall.url + address) as answer:
            assert answer.headers.get_content_type() == "text/html", address
    with urlopen(f"{hall.url}/scores.json") as answer:
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert json.load(answer) == json.loads(shell("parlour scores --json --folder hall").stdout)
