"""Each game in Chromium, from its address to its end."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    draw_a_line,
    play_a_letter,
    play_dots_to_the_end,
    play_hangman_badly,
    press,
    see,
)

BOTH = pytest.mark.parametrize("device", ["phone", "desktop"])


def test_dots_is_played_to_its_end_and_reviewed(hall, browse):
    page = browse(f"{hall.url}/dots")
    for side in ("rows", "cols"):
        for size in ("4", "3"):
            page.locator(f'[data-action="previous {side}"]').click()
            expect(page.locator(f'li:has([data-action="{side}"]) output')).to_have_text(size)
    page.locator(".entry").first.click()
    play_dots_to_the_end(page)
    expect(page.locator(".box")).to_have_count(9)
    press(page, "Review")
    expect(page.get_by_role("img", name="Who was winning")).to_be_visible()
    page.get_by_role("slider").fill("0")
    expect(page.locator(".box")).to_have_count(0)


def test_a_board_follows_the_wish_for_less_motion(hall, browse):
    page = browse(f"{hall.url}/play/dots")
    draw_a_line(page)
    line = page.locator(".line.drawn .ink").first
    expect(line).to_have_css("animation-name", "stretch")
    page.emulate_media(reduced_motion="reduce")
    expect(line).to_have_css("animation-name", "none")


def test_hangman_is_played_to_its_end(hall, browse):
    page = browse(f"{hall.url}/play/hangman")
    play_hangman_badly(page)
    see(page, "You ran out of energy")
    expect(page.get_by_role("status")).to_contain_text("You ran out of energy")


@BOTH
def test_robots_is_played_by_taps_to_its_end(hall, browse, device):
    page = browse(f"{hall.url}/daily/robots", device)  # which has the full field everywhere
    news = page.get_by_role("status")
    expect(news).to_contain_text("Row")
    expect(page.locator("svg.map")).to_have_count(1 if device == "phone" else 0)
    row = int(re.match(r"Row (\d+)", news.inner_text())[1])
    step = 1 if page.get_by_role("button", name="down, safe", exact=True).count() and row < 18 else -1
    if step < 0 and (row < 4 or not page.get_by_role("button", name="up, safe", exact=True).count()):
        step = 0  # a tap on the player waits
    me = page.locator(".me circle").bounding_box()
    page.mouse.click(me["x"] + me["width"] / 2, me["y"] + me["height"] * (0.5 + 3 * step))
    expect(news).to_contain_text(re.compile(f"Row {row + step},|eaten"))
    while not page.locator("#headline").count():
        page.keyboard.press(".")
        page.wait_for_timeout(50)  # the pace of a held key
    see(page, "The robots got you")


@BOTH
def test_the_worm_is_swiped_pauses_when_hidden_and_ends_at_a_wall(hall, browse, device):
    page = browse(f"{hall.url}/worm", device)
    press(page, "Mode: next setting")
    see(page, "classic")
    press(page, "Start")
    field = page.locator(".steerable").bounding_box()
    x, y = field["x"] + field["width"] / 2, field["y"] + field["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(*((x + 40, y) if device == "phone" else (x, y + 40)))  # towards the nearer wall
    page.mouse.up()
    page.evaluate("""
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    """)
    press(page, "Go on")
    expect(page.locator("#headline")).to_contain_text("wall")


def test_a_keyboard_alone_plays_with_the_players_own_keys(hall, browse):
    page = browse(hall.url, "desktop")
    see(page, "Welcome")
    page.keyboard.press("o")
    press(page, "Keys of robots")
    press(page, "teleport")
    see(page, "A new key")
    page.keyboard.press("x")
    expect(page.get_by_role("button", name="teleport").first).to_contain_text("x")
    page.goto(f"{hall.url}/play/robots")
    see(page, "Free teleport")
    page.keyboard.press("x")
    see(page, "Risky teleport")


def test_a_reload_and_a_lost_connection_come_back_to_a_guests_position(hall, browse):
    page = browse(f"{hall.url}/play/dots")
    page.add_init_script("""
        window.WebSocket = class extends WebSocket {
          constructor(address) { super(address); window.line = this; }
        };
    """)
    draw_a_line(page)
    see(page, "Your turn")
    position = page.locator(".field").aria_snapshot()
    page.reload()
    see(page, "Your turn")
    assert page.locator(".field").aria_snapshot() == position
    with page.expect_websocket() as again:
        page.evaluate("line.close()")
    again.value.wait_for_event("framereceived")
    assert page.locator(".field").aria_snapshot() == position
    draw_a_line(page)


def test_back_leaves_a_game_for_later_and_forward_returns_to_it(hall, browse):
    page = browse(hall.url)
    page.locator('[data-action="hangman"]').click()
    play_a_letter(page, "Q")
    expect(page).to_have_url(f"{hall.url}/play/hangman")
    page.go_back()
    see(page, "your unfinished game of hangman")
    page.go_forward()
    expect(page.get_by_role("button", name="Q", exact=True)).to_be_disabled()


def test_back_within_a_section_leads_to_its_list_and_our_own_back_leaves_no_step(hall, browse):
    page = browse(f"{hall.url}/play/robots")
    see(page, "Level")
    page.goto(hall.url)
    press(page, "More of dots")
    press(page, "‹ Back")
    see(page, "Play someone")
    expect(page).to_have_url(f"{hall.url}/")
    page.go_back()
    expect(page).to_have_url(f"{hall.url}/play/robots")
    page.goto(f"{hall.url}/dots")
    press(page, "Learn")
    page.locator('[data-action="0"]').click()
    press(page, "Try it")
    page.wait_for_selector(".field")
    page.reload()
    page.wait_for_selector(".field")
    page.go_back()
    see(page, "Easy puzzles")


def test_over_a_slow_link_the_worm_answers_at_once_and_glides_between_steps(hall, browse):
    page = browse(hall.url, "desktop")
    page.add_init_script("""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 100); };
    """)
    page.goto(f"{hall.url}/play/worm")
    page.wait_for_selector(".eyes")
    turned = page.evaluate("""() => {
        document.querySelector("[data-way=down]").dispatchEvent(new Event("pointerdown", { bubbles: true }));
        return document.querySelector(".eyes").getAttribute("transform");
    }""")
    assert turned == "rotate(90)"
    page.wait_for_function("""() => {
        const head = document.querySelector(".head");
        const { f: short } = new DOMMatrix(getComputedStyle(head).transform);
        return -0.9 < short && short < -0.1;
    }""")


def test_a_new_page_begins_at_its_top(hall, browse):
    page = browse(hall.url, "sideways")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_in_viewport()


def test_a_second_window_takes_over_from_the_first(hall, browse):
    first = browse(f"{hall.url}/play/hangman")
    play_a_letter(first, "Q")
    second = first.context.new_page()
    second.goto(first.url)
    see(first, "open in another window")
    expect(second.get_by_role("button", name="Q", exact=True)).to_be_disabled()
