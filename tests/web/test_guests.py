"""A guest comes and goes, and in the end takes a name."""

import json
import re
import signal

import pytest
from playwright.sync_api import expect

from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.lessons import LESSONS
from parlour.games.dots.rules import move_for
from tests.tmux import until
from tests.web.browsing import answer, draw_a_line, play_a_letter, play_hangman_badly, press, see, take_a_name


@pytest.fixture
def hall(wind_clock, closed_hall):
    return closed_hall.start_with_web()


def score_at_hangman(hall, page, address="/play/hangman"):
    """Solve one word, and then be hanged."""
    page.goto(hall.url)
    see(page, "Welcome")
    guest = re.search(r"guest-\d+", page.inner_text("h1"))[0]
    page.goto(hall.url + address)
    page.wait_for_selector(".letters")
    [journal] = until(lambda: list(hall.folder.glob(f"players/{guest}/hangman-*.jsonl")))
    word = re.search(r"deal (\w+)", journal.read_text())[1]
    page.keyboard.type("".join(set(word) - set(page.inner_text(".tiles").lower())))
    see(page, "Next word")
    play_hangman_badly(page)


def solve_the_first_lesson(hall, page):
    """Stop at its last "Solved!"."""
    page.goto(f"{hall.url}/learn")
    press(page, LESSONS[0].title)
    press(page, "Try it")
    for number, exercise in enumerate(LESSONS[0].exercises):
        if number:
            press(page, "Next")
        view = exercise.position()
        while view.turn == view.seat and view.open_lines():
            line = Judge(4).best(view)
            page.locator(f'[data-action="draw {move_for(line)}"]').click()
            view = facts.after(view, line)
        see(page, "Solved!")


def name_it(hall, page, name):
    page.goto(f"{hall.url}/name")
    press(page, "Take a name")
    take_a_name(page, name)
    see(page, f"Welcome, {name}")


def code_of(hall, page):
    page.goto(f"{hall.url}/devices")
    press(page, "Add a device")
    see(page, "Your code is")
    return re.search(r"Your code is (\w+)", page.inner_text("main"))[1]


def join(page, name, code):
    press(page, "I have a name")
    see(page, "already have")
    answer(page, name)
    see(page, "Code for")
    take_a_name(page, code)


def public(hall, shell, day=""):
    return json.loads(shell(f"parlour scores hangman --json --folder hall {day}").stdout)["hangman"]


def test_a_guest_finds_everything_next_week_and_takes_it_all_to_a_name(hall, browse, wind_clock, shell):
    page = browse(f"{hall.url}/settings")
    press(page, "Colours: next setting")
    score_at_hangman(hall, page)
    see(page, "That is your best")
    press(page, "Scores")
    page.go_back()  # which must not cost the score
    score_at_hangman(hall, page, "/daily/hangman")
    [first_day] = public(hall, shell)["daily"]
    page.goto(f"{hall.url}/play/dots")
    draw_a_line(page)
    solve_the_first_lesson(hall, page)
    page.goto("about:blank")
    assert hall.members() == {"guest-1": "guest"}
    assert "guest" not in json.dumps(public(hall, shell))

    wind_clock(7)
    hall.restart(signal.SIGKILL)
    see(browse(hall.url), "Welcome, guest-2")
    page.goto(hall.url)
    see(page, "Welcome, guest-1")
    see(page, "your unfinished game of dots")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.goto(f"{hall.url}/learn")
    see(page, f"{LESSONS[0].title}done")
    page.goto(f"{hall.url}/tables")
    press(page, "Your bests")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.goto(f"{hall.url}/history")
    press(page, "daily hangman")
    see(page, "Step on")
    for _ in range(2):
        score_at_hangman(hall, page, "/daily/hangman")
        wind_clock(1)
    wind_clock(-1)
    hall.restart()
    page.goto(f"{hall.url}/daily/hangman")
    see(page, "You have had today's attempt")

    name_it(hall, page, "ann")
    see(page, "your unfinished game of dots")
    expect(page.get_by_role("alert")).to_contain_text("Get a recovery code")
    scores = public(hall, shell)
    assert [row["player"] for row in scores["tables"]["normal"]] == ["ann"]
    assert [[row["player"] for row in rows] for rows in scores["daily"].values()] == [["ann"]]
    assert public(hall, shell, f"--day {first_day}")["daily"] == {first_day: []}
    page.goto(f"{hall.url}/daily/hangman")
    press(page, "Share")
    see(page, "Streak: 2 days")
    assert hall.members() == {"ann": "person"}


def test_nothing_is_stored_for_one_who_only_looks_and_a_guest_is_forgotten_in_time(hall, browse, wind_clock):
    looker, player = browse(hall.url), browse(f"{hall.url}/play/hangman")
    for address in ("/tables", "/learn", "/daily", "/join/0123456789ab", "/play/hangman", "/play/robots"):
        looker.goto(hall.url + address)
        looker.wait_for_selector("main")
    play_a_letter(player, "Q")
    wind_clock(89)  # they leave only now
    hall.stop()
    for page in (looker, player):  # or they would come back by themselves
        page.close()
    hall.restart()
    assert list(hall.members()) == [path.name for path in (hall.folder / "players").iterdir()]
    assert len(hall.members()) == 1
    wind_clock(89)
    assert len(hall.restart().members()) == 1
    wind_clock(2)
    assert hall.restart().members() == {}
    until(lambda: not any((hall.folder / "players").iterdir()))


def test_joining_a_name_merges_says_so_and_leaves_its_first_attempt_standing(hall, browse, shell):
    laptop = browse(hall.url, "desktop")
    name_it(hall, laptop, "ann")
    laptop.goto(f"{hall.url}/daily/hangman")
    play_hangman_badly(laptop)
    first_attempt = public(hall, shell)["daily"]
    code = code_of(hall, laptop)
    phone = browse(f"{hall.url}/play/dots")
    draw_a_line(phone)
    solve_the_first_lesson(hall, phone)
    score_at_hangman(hall, phone, "/daily/hangman")
    phone.goto(f"{hall.url}/replay/1")
    see(phone, "guests can see from tomorrow")
    score_at_hangman(hall, phone)
    press(phone, "Keep this score")
    join(phone, "ann", code)
    see(phone, "2 finished games, 1 unfinished game and your progress")
    see(phone, "Its first attempt stands")
    press(phone, "Go on")
    see(phone, "Normal: place 1")
    assert public(hall, shell)["daily"] == first_attempt
    phone.goto(f"{hall.url}/learn")
    see(phone, f"{LESSONS[0].title}done")
    phone.goto(f"{hall.url}/devices")
    see(phone, re.compile(r"Chrome on Linuxlast used 20.*Chrome on Linuxthis one"))


def test_a_second_daily_is_not_called_today_s_result(hall, browse):
    laptop = browse(f"{hall.url}/daily/hangman", "desktop")
    play_a_letter(laptop, "Q")
    name_it(hall, laptop, "ann")
    code = code_of(hall, laptop)
    phone = browse(f"{hall.url}/daily/hangman")
    play_hangman_badly(phone)
    press(phone, "Keep this score")
    join(phone, "ann", code)
    press(phone, "Go on")
    see(phone, "does not count: ann had already begun")
    expect(phone.get_by_role("button", name="Share")).to_have_count(0)
    press(phone, "Leave")
    see(phone, "Welcome, ann")
    phone.goto(f"{hall.url}/daily/hangman")
    expect(phone.get_by_role("button", name="Q", exact=True)).to_be_disabled()


def test_a_merge_that_must_wait_gives_no_second_daily_and_is_done_at_the_next_start(hall, browse, shell):
    page = browse(f"{hall.url}/daily/hangman")
    play_hangman_badly(page)
    (hall.folder / "scores.db").mkdir()  # so that it cannot be used
    press(page, "Keep this score")
    take_a_name(page, "ann")
    press(page, "Go on")
    (hall.folder / "scores.db").rmdir()
    press(page, "Leave")
    see(page, "Welcome, ann")
    page.goto(f"{hall.url}/daily/hangman")
    see(page, "have yet to follow you")
    assert "trouble for ann" in hall.log()
    hall.restart(signal.SIGKILL)
    assert [[row["player"] for row in rows] for rows in public(hall, shell)["daily"].values()] == [["ann"]]


def test_a_refused_name_stays_in_the_field_beside_the_nearest_that_can_be_had(hall, browse):
    hall.knock("zoe")
    assert "The name mariya is free" in hall.knock("Мария", "maria")
    assert "could pass for admin" in hall.knock("adm1n")
    page = browse(f"{hall.url}/name")
    press(page, "Take a name")
    answer(page, "shithead")
    see(page, "could offend")
    expect(page.get_by_role("button", name="Take")).to_have_count(0)
    answer(page, "Zoë")
    see(page, "a to z")
    expect(page.get_by_role("textbox")).to_have_value("Zoë")
    press(page, "Take zoe2")
    see(page, "Welcome, zoe2")


def test_a_recovery_code_brings_a_name_back_after_the_cookies_are_cleared(hall, browse):
    page = browse(hall.url)
    name_it(hall, page, "ann")
    press(page, "Recovery code")
    see(page, "Write it down")
    page.goto(hall.restart().url)  # before it was written down
    press(page, "Recovery code")
    press(page, "Make a new one")
    see(page, "Write it down")
    code = re.search(r"(\w{4}-){3}\w{4}", page.inner_text("main"))[0]
    press(page, "I have written it down")
    see(page, "Welcome, ann")
    expect(page.get_by_role("button", name="Recovery code")).to_have_count(0)
    page.context.clear_cookies()
    page.goto(f"{hall.url}/name")
    join(page, "Ann", code.lower())
    see(page, "Welcome, ann")
    expect(page.get_by_role("button", name="Recovery code")).to_be_visible()


def test_a_renamed_player_is_told_at_the_next_visit(hall, browse):
    page = browse(hall.url)
    name_it(hall, page, "ann")
    hall.knock("bob")
    page.goto("about:blank")  # its slot lingers, with nobody to hear
    for old, new in (("ann", "anna"), ("bob", "robert")):
        assert "told at their next visit" in hall.order("rename", old, new).stdout
        hall.stop()
    hall.start_with_web(port=hall.url.rpartition(":")[2])
    page.goto(hall.url)
    see(page, "from ann to anna")
    press(page, "Go on")
    see(page, "Welcome, anna")
    pane = hall.visit("bob", "robots")
    pane.expect("from bob to robert")
    pane.press("Enter")
    pane.expect("Level 1")
    hall.visit("robert", key="bob").expect("Welcome, robert")
    assert sorted(hall.members()) == ["anna", "robert"]


def test_two_halls_on_one_host_keep_their_own_cookies(hall, browse, tmux, tmp_path):
    (tmp_path / "other").mkdir()
    other = type(hall)(tmux, tmp_path / "other").start_with_web()
    try:
        page = browse(hall.url)
        name_it(hall, page, "ann")
        name_it(other, page, "bob")
        page.goto(hall.restart().url)
        see(page, "Welcome, ann")
    finally:
        other.stop()
