"""Names, friends' links, and what the public sees."""

import json
import re

from playwright.sync_api import expect

from tests.web.browsing import (
    answer,
    play_hangman_badly,
    press,
    see,
    take_a_name,
)

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_guest_keeps_a_score_under_a_name_that_the_public_can_see(hall, browse):
    page = browse(f"{hall.url}/settings")
    press(page, "Colours: next setting")
    expect(page.locator("html")).not_to_have_attribute("data-theme", "auto")
    page.goto(f"{hall.url}/play/hangman")
    page.wait_for_selector(".letters")
    [journal] = (hall.folder / "players").glob("*/hangman-*")
    word = re.search(r"deal (\w+)", journal.read_text())[1]
    page.keyboard.type("".join(set(word) - set(page.inner_text(".tiles").lower())))
    see(page, "Next word")
    play_hangman_badly(page)
    press(page, "Keep this score")
    answer(page, "root")
    see(page, "root is reserved")
    take_a_name(page, "Ann")
    see(page, "place 1")
    expect(page.locator("html")).not_to_have_attribute("data-theme", "auto")

    [cookie] = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["secure"]) == (True, "Lax", False)
    token = cookie["value"].partition(".")[2].encode()
    assert not any(token in path.read_bytes() for path in hall.folder.rglob("*") if path.is_file())

    stranger = browse(f"{hall.url}/scores", "desktop")
    assert "ann" in stranger.request.get(f"{hall.url}/scores.json").text()
    stranger.get_by_role("link", name="Game 1").first.click()
    expect(stranger.get_by_role("heading", name="Hangman, played by ann")).to_be_visible()
    expect(stranger.locator(".tiles")).to_be_visible()
    assert len(json.loads(hall.order("who", "--json").stdout)) == 1  # the stranger has taken no seat
    stranger.get_by_role("link", name="Watch the replay").click()
    expect(stranger.get_by_role("slider")).to_be_visible()


def test_a_name_outlasts_the_hall_and_a_code_links_a_browser_to_a_key(closed_hall, browse):
    hall = closed_hall.start_with_web()
    ann = hall.visit("ann")
    ann.expect("Welcome")
    ann.press("a", "a")
    code = re.search(r"Your code is (\w+)", ann.expect("Your code is"))[1]
    page = browse(f"{hall.url}/name")
    press(page, "I have a name")
    answer(page, "ann")
    see(page, "Code")
    take_a_name(page, code)
    see(page, "Welcome, ann")
    hall.stop()
    see(page, "The hall is closing")
    closed_hall.start_with_web(port=hall.url.rpartition(":")[2])
    see(page, "Welcome, ann")


def test_a_daily_is_shared_and_hidden_from_the_public_until_tomorrow(hall, browse):
    page = browse(f"{hall.url}/name", "desktop", permissions=["clipboard-read", "clipboard-write"])
    press(page, "Take a name")
    take_a_name(page, "ann")
    page.goto(f"{hall.url}/daily/hangman")
    play_hangman_badly(page)
    press(page, "Share")
    page.locator("[data-share]").click()
    expect(page.get_by_role("alert")).to_have_text("Copied.")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("Parlour")
    assert shared.endswith(f"{hall.url}/daily/hangman")
    assert page.request.get(f"{hall.url}/games/1").status == 404
    stranger = browse(f"{hall.url}/replay/1")
    see(stranger, "Sorry")


def test_a_guest_has_one_attempt_at_a_daily_and_may_share_it_before_keeping_it(hall, browse):
    page = browse(f"{hall.url}/daily/hangman")
    play_hangman_badly(page)
    press(page, "Share")
    press(page, "Go on")
    see(page, "Keep this score")
    press(page, "Leave")
    see(page, "Welcome")
    page.goto(f"{hall.url}/daily/hangman")
    see(page, "You have had today's attempt")
