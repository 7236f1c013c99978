"""A club player's evening in a browser."""

from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from parlour.games.dots.coach.facts import position
from parlour.games.dots.coach.formats.link import code_of
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import Terms
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Members
from tests.app.dots.test_analysis import LOST
from tests.tmux import until
from tests.web.browsing import OPEN_LINES, answer, press, see


def test_a_pasted_game_is_reviewed_analysed_shared_and_set_as_a_puzzle(hall, browse):
    page = browse(f"{hall.url}/analyse")
    press(page, "Paste a game")
    answer(page, LOST)
    see(page, "This decided the game. It will come back as a puzzle.")
    expect(page.get_by_role("img", name="Who was winning")).to_be_visible()
    press(page, "Why")
    press(page, "Step on")
    see(page, "Long chains: ")
    press(page, "Done")
    press(page, "Analyse")
    expect(page.locator(".margin")).to_have_count(8)
    expect(page.get_by_role("button", name=", best").first).to_be_visible()
    press(page, "Share")
    press(page, "Link")
    friend = browse(page.locator(".shared").inner_text(), "desktop")
    expect(friend.locator(OPEN_LINES)).to_have_count(8)
    see(friend, "Player A wins by 2 with best play")
    page.goto(f"{hall.url}/learn")
    press(page, "Your lost games")
    see(page, "A game was lost from here. You moved first.")


def test_nobody_is_given_an_analysis_of_a_rated_game_in_play(hall, browse):
    with closing(HallDatabase(hall.folder)) as db:
        matches = Matches(db)
        with db.transaction():
            for name in "ann", "bob":
                Members(db).ensure(name)
            match = matches.create(Terms("dots", {"rows": 2, "cols": 3}, rated=True), ("ann", "bob"))
            matches.begin(match)
        matches.move(match.id, "ann", 0, "h 0 0")
        # The same position, turned on its side.
        page = browse(f"{hall.url}/analyse/{code_of(position(3, 2, {('v', 2, 0)}, turn=1))}")
        see(page, "rated game in play")
        expect(page.locator(".margin")).to_have_count(0)
        page.goto(f"{hall.url}/analyse")
        press(page, "Paste a game")
        answer(page, "2x3: h 0 0, h 1 1")
        page.get_by_role("slider").fill("1")
        see(page, "Move 2, by Player B. This is the position of a rated game in play")
        matches.resign(match.id, "bob")
        press(page, "Analyse")
        expect(page.locator(".margin")).to_have_count(16)
    # The process that did the thinking ends with the review.
    visitor = hall.pid_of(hall.present()[0])
    children = Path(f"/proc/{visitor}/task/{visitor}/children")
    assert len(children.read_text().split()) == 1
    page.goto(hall.url)
    until(lambda: not children.read_text())
