"""Matches in a browser, and between a browser and OpenSSH's client."""

import json
import re
import signal

from playwright.sync_api import expect

from tests.games.dots import boards
from tests.tmux import until
from tests.web.browsing import OPEN_LINES, answer, draw_a_line, overhear, press, see, take_a_name

MARKUP = "<img src=x onerror=alert(1)>"
HIDDEN_TAB = """
    Object.defineProperty(document, "hidden", { value: true });
    window.told = [];
    window.Notification = class { constructor(_, { body }) { told.push(body); } };
    Notification.permission = "granted";
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.hasChimed = true; start.call(this, at); };
    undefined;
"""


def named(hall, browse, name, device="small"):
    page = browse(f"{hall.url}/name", device)
    press(page, "Take a name")
    take_a_name(page, name)
    return page


def make_a_link(hall, host):
    host.goto(f"{hall.url}/someone")
    press(host, "Send a link")
    see(host, "untimed")
    press(host, "Make the link")
    return host.locator(".shared").inner_text()


def test_a_week_of_play_between_a_phone_and_a_terminal_moves_the_ladder_and_the_tournament(
    wind_clock, hall, browse
):
    bob = named(hall, browse, "bob")
    bob.goto(f"{hall.url}/tournaments")
    press(bob, "Open one")
    press(bob, "Title")
    answer(bob, MARKUP)
    for size in (4, 3, 2):
        for side in ("Length", "Width"):
            press(bob, f"{side}: previous setting")
            expect(bob.locator("li", has_text=side).locator("output")).to_have_text(str(size))
    press(bob, "Open it")
    see(bob, "It starts in 24 hours")
    bob.goto("about:blank")
    ann = hall.visit("ann")
    ann.expect("Welcome")
    ann.type("ftj\r")
    ann.expect("Join")
    ann.press("y")
    ann.expect("2  ann")
    wind_clock(1)
    hall.restart()
    until(lambda: "Your move against bob" in hall.print("ann", "turns"))

    ann = hall.visit("ann")
    ann.expect("Your move")
    ann.type("gQry")  # in the game in which she is first
    ann.expect("bob wins: ann forfeited", "next game")

    for stop in (signal.SIGKILL, None, signal.SIGTERM):
        bob.goto(f"{hall.url}/match/1")
        draw_a_line(bob)
        bob.goto("about:blank")
        if stop:
            hall.stop(stop)
            wind_clock(2)  # which is longer than a move may take
            hall.start_with_web(port=hall.url.rpartition(":")[2])
        wind_clock(0.4)
        ann = hall.visit("ann")
        ann.expect("Your move")
        ann.press("g")
        ann.expect("Your turn", "RATED")
        boards.draw_a_line(ann)
    bob.goto(f"{hall.url}/match/1")
    while True:
        until(lambda: bob.locator(f"{OPEN_LINES}, #headline").count() or "Your turn" in ann.text(), ann.text)
        if bob.locator("#headline").count():
            break
        draw_a_line(bob) if bob.locator(OPEN_LINES).count() else boards.draw_a_line(ann)
        until(
            lambda: (
                len(boards.open_lines(ann.text())) == 12 - bob.locator('.line[aria-label$="drawn"]').count()
            )
        )
    headline = bob.inner_text("#headline")
    ann.expect(headline, "Your rating went from 1500")
    winner = headline.split()[0]
    [first, second] = json.loads(bob.request.get(f"{hall.url}/ratings.json").text())["dots"]
    assert (first["name"], first["provisional"], first["games"]) == (winner, True, 1)
    assert first["rating"] > 1500 > second["rating"]
    until(lambda: json.loads(hall.order("tournaments", "--json").stdout)[0]["state"] == "over")
    public = browse(f"{hall.url}/tournament/1", java_script_enabled=False)
    expect(public.get_by_role("heading")).to_have_text(MARKUP)
    assert "Won by bob" in public.content()
    public.goto(f"{hall.url}/ratings")
    public.get_by_role("link", name="ann").click()
    assert "after 1 game" in public.content()
    bob.goto(f"{hall.url}/member/ann")
    see(bob, "You against ann")
    expect(bob.get_by_role("img", name="From 1500")).to_be_visible()


def test_a_link_outlasts_previews_its_host_and_a_restart_and_later_openers_watch(hall, browse):
    host = browse(hall.url)
    link = make_a_link(hall, host)
    assert host.url == link
    stranger = browse(link)  # as a mail scanner would
    see(stranger, "guest-1 invites you")
    assert host.request.get(f"{hall.url}/match/1").status == 404
    stranger.goto(f"{hall.url}/match/1")
    see(stranger, "there is no match 1")
    stranger.close()
    host.goto(f"{hall.url}/name")
    press(host, "Take a name")
    take_a_name(host, "ann")
    hall.restart(signal.SIGKILL)
    host.goto(link)
    see(host, "Send this link")
    friend = browse(link, "small")
    see(friend, "ann invites you to dots 5x5, untimed")
    press(friend, "Play")
    see(host, "You are ann")
    watcher = browse(link, "desktop")
    heard = overhear(watcher)
    see(friend, "1 watching")
    press(friend, "Talk")
    answer(friend, MARKUP)
    see(host, MARKUP)
    draw_a_line(host)
    expect(watcher.locator('.line[aria-label$="drawn"]')).to_have_count(1)
    assert not re.search("onerror|seed", json.dumps(heard) + watcher.request.get(watcher.url).text())

    press(friend, "More")
    press(friend, "Move your seat")
    real_browser = browse(friend.locator(".shared").inner_text())
    press(real_browser, "Play here")
    see(real_browser, MARKUP)
    press(real_browser, "More")
    press(real_browser, "Confirm")
    see(real_browser, "yes")
    press(real_browser, "Back")
    real_browser.locator(OPEN_LINES).first.click()
    see(real_browser, "Play this move?")
    expect(host.locator(OPEN_LINES)).to_have_count(0)
    press(real_browser, "Play it")
    see(host, "Your turn")
    press(real_browser, "More")
    press(real_browser, "Take back")
    press(host, "Allow")
    see(real_browser, "Your turn")
    friend.goto(link)
    see(friend, "Watching")
    press(host, "Leave")
    see(host, "Welcome, ann")
    press(real_browser, "Resign")
    see(real_browser, "Resign this game?")
    press(real_browser, "Resign")
    see(watcher, "void: one side never moved")


def test_a_hidden_tab_calls_its_player_and_a_live_game_counts_down(hall, browse):
    bob = browse(f"{hall.url}/play/hangman", "desktop")
    see(bob, "Energy")
    bob.evaluate(HIDDEN_TAB)
    ann = hall.visit("ann", "dots 2 guest-1")
    expect(bob).to_have_title("(1) Your turn · Hangman · Parlour")
    expect(bob.locator("link[rel=icon]")).to_have_attribute("href", "/static/icon-turn.svg")
    assert bob.evaluate("[told, hasChimed]") == [["ann challenges you to dots 5x5, live"], True]
    until(lambda: bob.request.get(f"{hall.url}/turns.json").json()["count"] == 1)
    bob.get_by_role("link", name="ann challenges you").click()
    press(bob, "Play")
    expect(bob).to_have_title("Dots · Parlour")
    expect(bob.get_by_role("timer")).to_have_text(re.compile(r"4:5[0-7] left"))
    ann.expect("Your turn")
    boards.draw_a_line(ann)
    expect(bob).to_have_title("(1) Your turn · Dots · Parlour")
    bob.goto("about:blank")
    ann.expect("guest-1 has gone")
    cy = hall.visit("cy")
    cy.expect("Playing now")
    cy.press("w", "Enter")
    cy.expect("Watching ann and guest-1")
    ann.expect("1 watching")


def test_an_offer_to_anyone_and_a_hall_without_guests(wind_clock, closed_hall, browse):
    closed_hall.folder.mkdir()
    (closed_hall.folder / "hall.toml").write_text("guests = false")
    hall = closed_hall.start_with_web()
    ann, bob = hall.visit("ann"), hall.visit("bob")
    ann.expect("Welcome")
    ann.type("fa1")
    bob.expect("Looking for a game: ann")
    bob.press("f")
    bob.expect("offers dots 5x5, live")
    bob.press("Up", "Enter")
    bob.expect("ann invites you")
    bob.press("Enter")
    for player in (ann, bob):
        player.expect("Your turn")
        boards.draw_a_line(player)
    public = browse(f"{hall.url}/match/1")
    expect(public.get_by_role("heading")).to_have_text("ann against bob")
    expect(public.locator('.line[aria-label$="drawn"]')).not_to_have_count(0)
    wind_clock(0.01)
    bob.expect("bob wins: ann ran out of time")
    expect(public.locator("main")).to_contain_text("bob wins")
