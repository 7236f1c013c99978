"""Every kind of page, in a hall full of long names and tables, at six sizes.

With PARLOUR_PICTURES naming a folder, a picture of each is left there, light and dark.
"""

import itertools
import os
import time
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parlour.games import all_games, find_game
from parlour.hall.startup import prepare_folder
from parlour.store.hall.match_rows import LIVE
from parlour.store.hall.members import Device, Members, browser_key
from parlour.store.hall.offers import Offers
from parlour.store.hall.talk import Talk
from parlour.store.hall.tournaments import Tournaments
from parlour.store.scores.store import Scores
from tests.play import new_match
from tests.store.hall import club
from tests.web.browsing import answer, play_dots_to_the_end, play_hangman_badly, press, see, unfold

FAULTS = Path(__file__).with_name("faults_of_layout.js").read_text().partition("\n")[2]
SIZES = {"phone": [(320, 454), (375, 553), (390, 844), (568, 270), (844, 390)], "desktop": [(1366, 650)]}
ME, *OTHERS = (f"wwwwwwwwwwwwww{number:02}" for number in range(22))
PLAIN_PAGES = """/daily /robots /learn /settings /devices /matches /ladder /tournament/1
/scores /ratings /games/1 /nowhere"""
TOKEN = "t" * 43


@pytest.fixture
def hall(closed_hall):
    """In which ME has games to play, offers to answer, a tournament and a rating."""
    folder = closed_hall.folder
    folder.mkdir()
    with closing(prepare_folder(folder)) as db:
        Members(db).add_devices(ME, [Device(browser_key(TOKEN))])
        club.enrol(db, *OTHERS)
        five = club.RATED._replace(board={"rows": 5, "cols": 5})
        playing = club.begin(db, ME, OTHERS[0], five)
        finished = [club.beat(db, ME, other, five) for other in OTHERS[:6]]
        for number, _ in itertools.product((playing, finished[0]), range(3)):
            Talk(db).say(number, OTHERS[0], "w" * 120)
        Offers(db).make(OTHERS[1], five._replace(seconds_per_move=LIVE), ME)
        tournament = Tournaments(db).open(OTHERS[0], "W" * 40, five, time.time())
        for other in OTHERS:
            Tournaments(db).join(tournament, other)
    for name, (game, compact) in itertools.product(OTHERS, [("robots", True), ("robots", False)]):
        match = new_match(game, seed=name, player=name, compact=compact)
        while not match.status().ending:
            match.play(name, "next" if "next" in match.rules.moves(name) else ".")
        Scores(folder).file(find_game(game), match, name, time.time(), pytest.fail)
    return closed_hall.start_with_web()


class Walk:
    def __init__(self, page, url, sizes):
        self.page, self._url, self._sizes = page, url, sizes
        self.faults = []
        self._numbers = itertools.count()

    def visit(self, place, *buttons):
        self.page.goto(self._url + place)
        self.page.wait_for_selector("main")
        self.look(place)
        for button in buttons:
            self.press(button)

    def press(self, button):
        before = self.page.inner_html("#page")
        press(self.page, button)
        self.page.wait_for_function(
            "(before) => document.querySelector('#page').innerHTML !== before", arg=before
        )
        self.look(button)

    def look(self, name):
        page, number = self.page, next(self._numbers)
        expect(page.locator(".settling")).to_have_count(0)
        for width, height in self._sizes:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("dispatchEvent(new Event('resize'))")
            self.faults += [f"{name} at {width}x{height}: {fault}" for fault in page.evaluate(FAULTS)]
            for scheme in ("dark", "light") if "PARLOUR_PICTURES" in os.environ else ():
                page.emulate_media(color_scheme=scheme)
                page.screenshot(path=f"{os.environ['PARLOUR_PICTURES']}/{width}-{scheme}-{number:02}.png")
        page.set_viewport_size({"width": self._sizes[0][0], "height": self._sizes[0][1]})


@pytest.mark.timeout(400)
@pytest.mark.parametrize("device", SIZES)
def test_every_control_can_be_reached_and_tapped(hall, browse, device):
    page = browse(hall.url, device, newcomer=True, reduced_motion="reduce", bypass_csp=True)
    walk = Walk(page, hall.url, SIZES[device])
    walk.visit("/")
    walk.visit("/name", "Take a name")
    page.context.clear_cookies()
    page.context.add_cookies([{"name": "parlour", "value": f"{ME}.{TOKEN}", "url": hall.url}])
    walk.visit("/")
    for game in all_games():
        walk.visit(f"/play/{game.name}", "Play")
    walk.press("Help")
    walk.visit("/daily/worm")
    walk.visit("/daily/robots")
    walk.visit("/play/robots")
    if unfold(page):
        walk.look("more buttons")
    walk.press("Sit it out")
    while not page.locator("#headline").count():
        press(page, "Yes")
        page.wait_for_selector("#headline, button.primary[data-action=wait]")
        if not page.locator("#headline").count():
            press(page, "Next level")
            press(page, "Sit it out")
    walk.look("the end of robots")
    walk.press("Replay")
    walk.visit("/hangman", "A word for a friend")
    answer(page, "Donaudampfschifffahrtskapitän")
    see(page, "Clue")
    answer(page, "a very long clue, " * 5)
    page.wait_for_selector(".letters")
    walk.look("a long word")
    page.goto(f"{hall.url}/play/hangman")
    play_hangman_badly(page)
    walk.look("the end of hangman")
    page.goto(f"{hall.url}/dots")
    for choice, value in (("Length", "2"), ("Width", "2")):
        press(page, choice)
        answer(page, value)
    walk.look("/dots")
    press(page, "Start")
    play_dots_to_the_end(page)
    walk.look("the end of dots")
    walk.press("Review")
    walk.visit("/match/1", "Talk", "Cancel", "More", "Talk")
    walk.visit("/match/2")
    walk.visit("/someone", "Send a link", "Make the link")
    walk.visit("/tables", "Players", "Your past games")
    walk.visit("/lists", "New list")
    for place in [
        "/daily",
        "/robots",
        "/learn",
        "/settings",
        "/devices",
        "/matches",
        "/ladder",
        "/tournament/1",
        "/scores",
        "/ratings",
        "/games/1",
        "/nowhere",
    ]:
        walk.visit(place)
    walk.visit(f"/member/{ME}")
    assert not walk.faults, "\n".join(walk.faults)
