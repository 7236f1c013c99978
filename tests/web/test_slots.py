"""Slots serve people who are there."""

import asyncio
import json
import re
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

from parlour.app.results import score_tables
from parlour.games import find_game
from parlour.store.profile import Profile
from parlour.store.scores.store import Scores
from tests.play import new_match
from tests.tmux import until
from tests.web.sockets import connected, get, page_of


def new_browser(hall):
    """The headers of a browser that has been given its cookie."""
    [cookie] = get(hall.url).cookies.values()
    return {"Cookie": f"{cookie.key}={cookie.value}"}


def come_and_go(hall, browsers, place="/"):
    """The first pages of some browsers, which are all there at once and then close their tabs."""

    async def visit():
        async with AsyncExitStack() as tabs:
            lines = [
                await tabs.enter_async_context(connected(hall.url, place, headers=each)) for each in browsers
            ]
            return [await line.receive_json() for line in lines]

    return asyncio.run(visit())


def test_one_class_after_another_gets_in_from_one_address(hall):
    for _ in range(3):
        pages = come_and_go(hall, [new_browser(hall) for _ in range(35)])
        assert {page["kind"] for page in pages} == {"menu"}


def test_a_browser_that_is_away_gives_way_and_one_that_is_there_does_not(closed_hall):
    hall = closed_hall.start_with_web("--players", "2")
    for _ in range(2):
        pages = come_and_go(hall, [new_browser(hall) for _ in range(3)])
        assert [page["kind"] for page in pages] == ["menu", "menu", "gone"]


def test_a_browser_without_cookies_takes_no_new_slot_at_each_reload(hall):
    for _ in range(5):
        come_and_go(hall, [{}], "/daily/dots")
    until(lambda: hall.present() == ["guest-5"], seconds=5)
    assert hall.members() == {}


def test_a_browser_without_cookies_cannot_take_a_name_that_it_would_lose(hall):
    async def ask():
        async with connected(hall.url, "/name") as line:
            for message, kind in (("do new", "menu"), ("do answer ann", "question")):
                await page_of(line, kind)
                await line.send_str(message)
            return await page_of(line, "question", "menu")

    assert "refuses cookies" in asyncio.run(ask())["explanation"]
    assert hall.members() == {}


def test_a_browser_that_falls_silent_holds_no_process_for_long(hall):
    async def fall_silent():
        async with connected(hall.url, headers=headers, autoping=False) as line:
            await page_of(line, "menu")
            pid = hall.pid_of("guest-1")
            await asyncio.to_thread(until, lambda: not Path(f"/proc/{pid}").exists(), seconds=30)

    headers = new_browser(hall)
    asyncio.run(fall_silent())
    assert hall.present() == []


def test_watching_and_waiting_are_not_idling_and_cost_no_polling(closed_hall):
    hall = closed_hall.start_with_web("--idle", "3")
    hall.knock("ed")
    inviter = hall.visit("ann", "dots 2 ed")
    inviter.expect("You have offered")
    player = hall.visit("bob", "robots")
    player.expect("Level 1")
    watcher = hall.visit("cy")
    watcher.expect("Playing now: bob")
    watcher.press("w", "Enter")
    watcher.expect("Watching bob")
    player.expect("You were idle")
    watcher.expect("bob left")

    def wake_ups():
        pids = [hall.pid_of("ann"), hall.pid_of("cy")]
        tasks = [path.read_text() for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/status")]
        return sum(int(re.search(r"\nvoluntary_ctxt_switches:\s+(\d+)", task)[1]) for task in tasks)

    before = wake_ups()
    hall.visit("di").expect("You were idle")  # so the limit has passed for the first two as well
    assert wake_ups() - before < 5
    assert hall.present() == ["ann", "cy"]
    watcher.press("q")
    watcher.expect("You were idle")


def test_an_address_that_has_made_too_many_guests_can_still_play(closed_hall):
    closed_hall.folder.mkdir()
    (closed_hall.folder / "hall.toml").write_text("new_guests_per_address = 2\nkept_guests = 1")
    hall = closed_hall.start_with_web()

    async def begin_a_daily(headers):
        async with connected(hall.url, "/daily/dots", headers=headers) as line:
            while "notice" not in (page := await page_of(line, "play")):
                pass
            return page["notice"]["text"]

    come_and_go(hall, [new_browser(hall)], "/daily/dots")
    until(lambda: hall.members() == {"guest-1": "guest"})
    hall.order("kick", "guest-1")
    come_and_go(hall, [new_browser(hall)], "/daily/dots")
    until(lambda: hall.members() == {"guest-2": "guest"})
    assert "too many new guests" in asyncio.run(begin_a_daily(new_browser(hall)))
    assert hall.members() == {"guest-2": "guest"}


def test_trouble_with_a_store_reaches_the_log_and_a_lock_keeps_no_member_out(hall):
    hall.knock("ann")
    with closing(sqlite3.connect(hall.folder / "hall.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert hall.knock("ann") == ""
        assert "cannot seat you" in hall.knock("bob")
    assert "hall.db: database is locked" in hall.log()
    (hall.folder / "scores.db").write_text("no database" * 100)
    hall.knock("ann")
    until(lambda: "trouble for ann: scores.db was damaged" in hall.log())


def test_long_tables_come_in_pages(hall, browse):
    day, robots = time.strftime("%Y-%m-%d", time.gmtime()), find_game("robots")
    for number in range(45):
        match = new_match("robots", player=f"p{number:02}", unranked="daily", daily=day)
        match.play(f"p{number:02}", "quit")
        Scores(hall.folder).file(robots, match, f"p{number:02}", 0, print)
    page = browse(f"{hall.url}/scores")
    assert "p19" in page.inner_text("main") and "p20" not in page.inner_text("main")
    for number in (2, 3):
        page.get_by_role("link", name=f"Page {number}").last.click()
    assert re.findall(r"p\d\d", page.inner_text("main")) == [f"p{number}" for number in range(40, 45)]
    assert len(json.loads(page.request.get(f"{hall.url}/scores.json").text())["robots"]["players"]) == 45
    assert page.request.get(f"{hall.url}/scores/chess/players/1").status == 404
    page.goto(f"{hall.url}/tables")
    page.get_by_role("button", name="Robots").click()
    # Until the new page comes, "Players" is still hangman's tab, which has another number.
    page.get_by_role("button", name="Robots", pressed=True).wait_for()
    for name in ("Players", "Page 2", "Page 3"):
        page.get_by_role("button", name=name).click()
    page.get_by_text("p44").wait_for()
    pane = hall.visit("ann", "daily robots")
    pane.expect("Level 1")
    pane.press("q", "Enter")
    pane.expect("Game over", "p00")
    last_page = score_tables.day_table(Profile("ann", hall.folder, hall.folder), robots, day, mine=46)
    assert (last_page.skipped, last_page.mine) == (40, 5)
    pane.press("Tab")
    pane.expect("page 1", "p00")
    pane.press(">", ">", ">")
    pane.expect("page 3", "46")
