"""What a stranger on a phone meets: the front page, the cards that teach, endings, and slips."""

import json
import socket

from playwright.sync_api import expect

from parlour.web.guards import Site
from tests.tmux import until
from tests.web.browsing import (
    answer,
    draw_a_line,
    play_a_letter,
    press,
    see,
    sit_until_robots_has_a_score,
    take_a_name,
)

DRAWN = '.line[aria-label$="drawn"]'
PERSIAN_AND_A_FAMILY = "می\u200cخواهم 👨\u200d👩\u200d👧"


def test_one_tap_plays_and_a_card_teaches_once_in_words_for_the_device(hall, browse):
    for device, words in (("small", "Tap between two dots"), ("desktop", "use the arrows and Space")):
        page = browse(hall.url, device, newcomer=True)
        press(page, "Dots close the boxes")
        card = page.get_by_role("dialog")
        expect(card).to_contain_text(words)
        card.get_by_role("button").last.click()
        draw_a_line(page)
        page.reload()
        press(page, "Help")
        expect(card).to_contain_text(words)
        assert not {"Tab", "^L"} & set(card.locator("kbd").all_inner_texts())
        page.keyboard.press("Escape")
        expect(card).to_have_count(0)


def test_a_card_shows_how_its_daily_stands_and_the_next_day_begins_afresh(wind_clock, hall, browse):
    page = browse(hall.url)
    press(page, "Daily of robots new")
    press(page, "Home")
    press(page, "Daily of robots begun")
    press(page, "Quit")
    press(page, "End it")
    press(page, "Home")
    press(page, "Daily of worm new")
    press(page, "Home")
    expect(page.get_by_role("button", name="Daily of robots ✓ 0")).to_be_visible()
    wind_clock(1)
    page.goto(f"{hall.url}/continue")
    see(page, "daily of 20")
    press(page, "Home")
    expect(page.get_by_role("button", name="Daily of worm new")).to_be_visible()


def test_a_phone_gets_the_compact_field_with_its_own_table_and_an_ending_that_places_it(hall, browse, shell):
    page = browse(f"{hall.url}/name", "small")
    press(page, "Take a name")
    take_a_name(page, "ann")
    before = page.request.get(f"{hall.url}/scores.json").json()
    assert list(before["robots"]["tables"]) == ["week", "all-time"]
    page.goto(f"{hall.url}/play/robots")
    page.wait_for_selector(".field[viewBox='0 0 17 17']")
    sit_until_robots_has_a_score(page)
    if page.locator(".settling").count():
        page.keyboard.press("Enter")
    see(page, "That is your best")
    see(page, "Compact all time: place 1")
    expect(page.locator("#headline")).to_contain_text("The robots got you on level")
    page.get_by_role("link", name="This game's page").click()
    assert "og:image" in page.content()
    [row] = json.loads(shell(f"parlour scores robots --json --folder {hall.folder}").stdout)["robots"][
        "tables"
    ]["compact-all-time"]
    assert row["player"] == "ann"

    wide = browse(f"{hall.url}/play/worm", "desktop")
    wide.wait_for_selector(".floor[width='38']")
    wide.goto(f"{hall.url}/worm")
    press(wide, "Field: next setting")
    expect(wide.locator("li", has_text="Field").locator("output")).to_have_text("compact")
    press(wide, "Start")
    wide.wait_for_selector(".floor[width='16']")


def test_the_worm_asks_before_its_button_quits_and_waits_after_help_and_a_reload(hall, browse):
    page = browse(f"{hall.url}/play/worm", "desktop")
    see(page, "Press an arrow key to start")
    for interrupt in (page.reload, lambda: [press(page, "Help"), press(page, "Go on")]):
        page.keyboard.press("ArrowDown")
        expect(page.locator(".status")).to_have_text("")
        interrupt()
        see(page, "Paused. Press an arrow key")
    press(page, "Quit")
    see(page, "End the game?")
    press(page, "Go on")
    see(page, "Paused")
    page.keyboard.press("q")  # which ends it at once, as the manual says
    see(page, "You stopped the worm")


def test_back_and_home_keep_even_a_game_for_two_at_one_screen(hall, browse):
    page = browse(hall.url)
    press(page, "More of dots")
    press(page, "Restore")
    see(page, "no unfinished game")
    press(page, "Go on")
    press(page, "Hot seat")
    draw_a_line(page)
    page.go_back()
    press(page, "Restore")
    expect(page.locator(DRAWN)).to_have_count(1)
    steps = page.evaluate("history.length")
    page.goto(hall.url)
    see(page, "Continue")
    assert page.evaluate("history.length") == steps + 1  # for the address itself, and no more
    page.goto(f"{hall.url}/learn")
    page.locator("button.entry").first.click()
    page.wait_for_selector(".board, .card")
    page.goto(f"{hall.url}/daily/dots")
    expect(page.locator("mark")).to_have_text("daily")


def test_hangman_has_its_languages_keyboard_joiners_in_a_clue_and_needs_no_sound(hall, browse):
    page = browse(f"{hall.url}/hangman")
    page.evaluate("delete window.AudioContext")
    press(page, "Language: next setting")
    see(page, "French")
    press(page, "A word for a friend")
    answer(page, "fenêtre")
    see(page, "Clue")
    answer(page, f"{PERSIAN_AND_A_FAMILY} vi\u00adtre")
    see(page, f"{PERSIAN_AND_A_FAMILY} vitre")
    assert "".join(page.locator(".letters div").first.locator("button").all_inner_texts()) == "AZERTYUIOP"
    play_a_letter(page, "Z")
    page.keyboard.press("Space")
    press(page, "Go on")
    play_a_letter(page, "Q")


def test_links_have_previews_and_no_address_is_a_dead_end(hall, browse):
    url = hall.url
    page = browse(f"{url}/daily/worm")
    expect(page.locator("[property='og:title']")).to_have_attribute("content", "Today's worm challenge")
    manifest = page.request.get(url + page.locator("[rel=manifest]").get_attribute("href")).json()
    for path in ("/static/pictures/preview.png", *(icon["src"] for icon in manifest["icons"])):
        assert page.request.get(url + path).body().startswith(b"\x89PNG")
    assert page.goto(f"{url}/nowhere").status == 404
    page.get_by_role("link", name="Play").click()
    until(lambda: page.locator(".games").count())


def test_a_hall_on_every_address_knows_its_local_name_and_prints_one_that_it_serves():
    machine = socket.gethostname().lower().partition(".")[0]
    assert f"http://{machine}.local:8080" not in Site("127.0.0.1", 80).origins(8080)
    assert f"http://{machine}.local:8080" in Site("0.0.0.0", 8080).origins(8080)
    assert not any(
        origin[len("http://")].isdigit() for origin in Site("::", 8080).origins(8080) if machine not in origin
    )
