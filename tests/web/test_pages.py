"""Every kind of page: whether all can use it, whether it fits, and whether its words suit a phone."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parlour.games import find_game
from parlour.store.scores.store import Scores
from tests.play import under_way
from tests.web.browsing import play_hangman_badly, press, see, sit_until_robots_has_a_score

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
OF_A_TERMINAL = re.compile(r"\^[A-Z]|\b(?:SSH|Esc|Enter|Tab|Space|any key|terminal)\b")
# Each address, and the actions to take there one after another.
TOUR = {
    "/": [],
    "/play/hangman": ["help"],
    "/play/robots": ["help"],
    "/play/worm": ["help"],
    "/play/dots": ["help"],
    "/daily": ["robots", "quit"],
    "/dots": [],
    "/friend": ["link", "offer"],
    "/challenge": ["member"],
    "/matches": [],
    "/ladder": [],
    "/tournaments": [],
    "/ratings": [],
    "/learn": [],
    "/words": [],
    "/tables": [],
    "/history": [],
    "/demos": ["dots"],
    "/settings": [],
    "/watch": [],
    "/name": ["new"],
    "/scores": [],
}


def faults_of(page):
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    faults = [(each["id"], each["nodes"][0]["html"]) for each in violations]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("it is wider than the screen")
    if page.locator("main.play:not(.asking)").count():
        height = page.evaluate("document.documentElement.scrollHeight")
        faults += ["the board is taller than the screen"] * (height > page.viewport_size["height"])
    if page.evaluate("matchMedia('(pointer: coarse)').matches"):
        faults += OF_A_TERMINAL.findall(page.inner_text("main"))
    return [(page.url, fault) for fault in faults]


@pytest.mark.parametrize(
    ("device", "scheme", "stops"), [("phone", "light", len(TOUR)), ("sideways", "dark", 5)]
)
def test_every_page_is_accessible_fits_and_speaks_of_no_terminal(hall, browse, device, scheme, stops):
    page = browse(hall.url, device, color_scheme=scheme, reduced_motion="reduce")
    page.add_init_script(path=AXE)
    faults = []
    for address, actions in list(TOUR.items())[:stops]:
        page.goto(hall.url + address)
        page.wait_for_selector("main")
        faults += faults_of(page)
        for action in actions:
            before = page.inner_text("#page")
            page.locator(f'[data-action^="{action}"]').first.click()
            expect(page.locator("#page")).not_to_have_text(before, use_inner_text=True)
            faults += faults_of(page)
    assert not faults


def test_an_ending_is_accessible_on_a_desktop(hall, browse):
    page = browse(f"{hall.url}/play/hangman", "desktop", reduced_motion="reduce")
    page.evaluate(AXE.read_text())
    play_hangman_badly(page)
    assert not faults_of(page)
    press(page, "Replay")
    see(page, "Step on")
    assert not faults_of(page)


def test_full_tables_push_neither_the_result_nor_a_button_out_of_sight(hall, browse):
    for number in range(20):
        match = under_way("robots", f"player{number}")
        match.play(f"player{number}", "quit")
        Scores(hall.folder).file(find_game("robots"), match, f"player{number}", time.time(), pytest.fail)
    page = browse(f"{hall.url}/robots")
    for field in ("compact", "full"):
        press(page, "Field: next setting")
        expect(page.locator("li", has_text="Field").locator("output")).to_have_text(field)
    press(page, "Start")
    sit_until_robots_has_a_score(page)
    expect(page.locator(".ending tbody tr.mine")).to_contain_text("This game")
    see(page, "player")
    for width, height in ((320, 454), (568, 270), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".score")).to_be_in_viewport(ratio=0.9)
        for button in page.locator(".card .buttons button").all():
            expect(button).to_be_in_viewport(ratio=0.99)
