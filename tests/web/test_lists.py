"""Word lists in Chromium: a teacher and a class, and a word for a friend."""

import csv
import json
import re

from playwright.sync_api import expect

from tests.web.browsing import answer, overhear, play_a_letter, press, see, take_a_name
from tests.workbooks import xlsx

MARKUP = "<img src=x onerror=alert(1)>"
WEEK = [["English", "Unit", "French"], ["cat", 3, "le chat"], ["where", 3, "où"], ["robot", 3, "r2d2"]]
HIDDEN_LETTERS = {"cat": "HA", "where": "U"}  # by clue


def clue_of(page):
    return page.locator(".word p").inner_text()


def solve(page):
    for letter in HIDDEN_LETTERS[clue_of(page)]:
        play_a_letter(page, letter)


def test_from_the_spreadsheet_to_the_class_s_results(hall, browse, tmp_path):
    teacher = browse(hall.url, "desktop")
    for step in ("More of hangman", "Word lists", "New list", "Choose a name"):
        press(teacher, step)
    take_a_name(teacher, "ann")
    (tmp_path / "Week_3.xlsx").write_bytes(xlsx(WEEK))
    teacher.get_by_label("Choose a file").set_input_files(tmp_path / "Week_3.xlsx")
    see(teacher, "3 words, 3 with a clue, read as English")
    press(teacher, "Swap")
    see(teacher, "2 words, 2 with a clue, read as French")
    expect(teacher.get_by_role("row", name="r2d2")).to_contain_text("4not all letters")
    for step in ("Picture: next", "Keep this list", "OK", "Show the code"):
        press(teacher, step)
    link = teacher.locator(".shared").inner_text()
    teacher.set_viewport_size({"width": 1366, "height": 600})  # a laptop's, which hides other logos
    expect(teacher.locator(".logo")).to_be_visible()

    pupil = browse(hall.url)
    pupil.set_viewport_size({"width": 320, "height": 568})
    press(pupil, "Class code")
    answer(pupil, "bbbbbb")
    see(pupil, "no list has that code")
    answer(pupil, f" {link[-6:-3]}-{link[-3:].upper()}")
    see(pupil, "Week 3")
    answer(pupil, "=1+1")
    see(teacher, "1 pupil has joined")
    for step in ("Done", "Report"):
        press(teacher, step)
    missed = clue_of(pupil)
    for letter in "ZYXWVSRQPN":
        play_a_letter(pupil, letter)
    see(pupil, "OUT OF ENERGY")
    expect(teacher.get_by_role("row").nth(1)).to_contain_text("0 of 1")
    assert not re.search("Skipped|ranked|Take a name", pupil.inner_text("body"))
    private_code = re.search("code: (.*)", pupil.inner_text("body"))[1]
    press(pupil, "Go on")
    assert clue_of(pupil) == missed
    solve(pupil)
    press(pupil, "Next word")
    play_a_letter(pupil, "Z")
    assert "guest" not in browse(f"{hall.url}/watch").locator("main").inner_text()

    for step in ("Quit", "Not me"):
        press(pupil, step)
    answer(pupil, "علی\u200cرضا")
    see(teacher, "علی\u200cرضا")
    hall.restart()
    at_home = browse(f"{hall.url}/code")
    answer(at_home, private_code)
    see(at_home, "Hello, =1+1. You know 1 of 2 words.")
    press(at_home, "Go on")
    expect(at_home.get_by_role("button", name="Z", exact=True)).to_be_disabled()
    solve(at_home)
    press(at_home, "Go on")
    solve(at_home)
    see(at_home, "You know every word")

    teacher.reload()
    see(teacher, "2 pupils have joined, and 1 finished")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download").click()
    saved = download.value.path().read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf") and "où".encode() in saved
    assert list(csv.reader(saved.decode().splitlines()))[1][:4] == ["'=1+1", "2", "2", "0"]
    assert at_home.request.get(download.value.url).status == 404
    at_home.goto(teacher.url)
    see(at_home, "you have no list with that code")
    assert at_home.request.get(f"{hall.url}/games/1").status == 404
    for step in ("Pupils", "=1+1", "Remove", "Remove them", "Back"):
        press(teacher, step)
    see(teacher, "1 pupil has joined")


def test_the_words_of_a_phrase_stand_apart_on_a_small_phone(closed_hall, browse, tmp_path):
    (tmp_path / "week.txt").write_text("le chat - cat\n")
    hall = closed_hall.start_with_web("--words", tmp_path / "week.txt")
    pupil = browse(hall.url, "small")
    press(pupil, "week")
    answer(pupil, "Ann")
    first, second, third = (pupil.locator(".tiles span").nth(n).bounding_box()["x"] for n in range(3))
    assert third - second > 1.5 * (second - first)


def test_a_guest_s_word_outlasts_a_restart_and_any_number_of_friends_may_try_it(hall, browse):
    setter = browse(f"{hall.url}/someone", "desktop")
    press(setter, "A word")
    answer(setter, "walrus")
    see(setter, "Clue")
    answer(setter, MARKUP)
    see(setter, "The word is WALRUS")
    press(setter, "Send it")
    link = setter.locator(".shared").inner_text()
    setter.goto(link)
    see(setter, "any number of friends")
    hall.restart()

    friend = browse(link)
    answer(friend, MARKUP[:11])
    see(friend, MARKUP)
    heard = overhear(friend)
    for letter in "QALR":
        play_a_letter(friend, letter)
    friend.goto(hall.url)
    see(friend, "Welcome")
    friend.go_back()
    press(friend, "Go on")
    expect(friend.get_by_role("button", name="Q", exact=True)).to_be_disabled()
    assert heard and "walrus" not in json.dumps(heard).lower()
    play_a_letter(friend, "U")
    for step in ("Leave", "Not me"):
        press(friend, step)
    answer(friend, "Bea")
    see(friend, "Hello, Bea")

    setter.goto(f"{hall.url}/name")
    press(setter, "Take a name")
    take_a_name(setter, "ann")
    setter.goto(link)
    see(setter, "<img src=xsolved with 1 wrong letterBeastill guessing")
