"""A link that goes silent, and a hall that restarts."""

import json
import re
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.relay import Relay
from tests.tmux import until
from tests.web.browsing import OPEN_LINES, draw_a_line, press, see

DRAWN = '.line[aria-label$="drawn"]'


@pytest.fixture
def relay(closed_hall):
    with closing(Relay()) as relay:
        closed_hall.start("--web", "0", "--public-url", relay.url)
        port = until(lambda: re.search(r"through port (\d+)", closed_hall.log()))[1]
        relay.lead_to(int(port))
        yield relay


def moves_of(hall, game):
    [journal] = (hall.folder / "players").glob(f"*/{game}-*")
    return [json.loads(line)[2] for line in journal.read_text().splitlines()[1:]]


def test_the_worm_stops_within_half_a_second_and_waits_for_a_direction(closed_hall, relay, browse):
    page = browse(f"{relay.url}/play/worm")
    page.get_by_role("button", name="left").click()
    page.wait_for_function("() => +document.querySelector('.body')?.children.length > 0")
    until(lambda: moves_of(closed_hall, "worm").count("tick") > 5)
    relay.stall()
    ticks, stalled_at = moves_of(closed_hall, "worm").count("tick"), time.monotonic()
    expect(page.get_by_role("alert")).to_contain_text("connection is lost")
    assert time.monotonic() - stalled_at < 4  # two seconds, on a machine with nothing else to do
    moves = moves_of(closed_hall, "worm")
    assert moves[-1] == "pause"
    assert moves.count("tick") - ticks <= 4  # of 130 ms
    relay.resume()
    see(page, "Paused. Swipe to go on")
    page.get_by_role("button", name="up").click()
    until(lambda: moves_of(closed_hall, "worm")[len(moves) :][:3] == ["pause", "k", "tick"])


def test_taps_on_a_frozen_board_are_not_played_later(closed_hall, relay, browse):
    page = browse(f"{relay.url}/play/robots")
    page.wait_for_selector(".pad")
    relay.stall()
    for _ in range(3):
        page.locator("[data-action=teleport]").dispatch_event("click")
    with page.expect_websocket():  # it gives the silent one up
        expect(page.locator("#page.lost")).to_be_attached()
        page.locator("[data-action=teleport]").dispatch_event("click")
    relay.resume()
    expect(page.locator("#page.lost")).to_have_count(0)
    press(page, "Zap")
    page.wait_for_selector(".words .prize, .crashes circle", state="attached")
    assert "t" not in moves_of(closed_hall, "robots")


def test_a_page_comes_back_to_its_game_by_itself_after_a_restart(hall, browse):
    page = browse(f"{hall.url}/play/dots")
    draw_a_line(page)
    expect(page.locator(DRAWN)).to_have_count(2)
    hall.stop()
    see(page, "comes back by itself")
    hall.start_with_web(port=hall.url.rpartition(":")[2])
    expect(page.locator(DRAWN)).to_have_count(2)
    expect(page.locator(OPEN_LINES)).not_to_have_count(0)
