"""What a person does in a browser."""

import json

from playwright.sync_api import expect

OPEN_LINES = ".line[role=button]"


def press(page, name):
    if page.locator(".folds button", has_text=name).count():
        unfold(page)
    page.get_by_role("button", name=name).first.click()


def unfold(page):
    """Show the buttons that a short screen has folded away, and say whether it had."""
    is_folded = page.locator(".unfold").is_visible() and not page.locator(".unfolded").count()
    if is_folded:
        page.locator(".unfold").click()
    return is_folded


def see(page, text):
    expect(page.locator("#page")).to_contain_text(text)


def answer(page, text):
    page.get_by_role("textbox").or_(page.locator("[type=password]")).fill(text)
    press(page, "OK")


def draw_a_line(page):
    line = page.locator(OPEN_LINES).first
    action = line.get_attribute("data-action")
    line.click()
    expect(page.locator(f'[data-action="{action}"]')).to_have_count(0)


def play_dots_to_the_end(page):
    while True:
        page.wait_for_selector(f"{OPEN_LINES}, #headline")
        if page.locator("#headline").count():
            return
        draw_a_line(page)


def play_a_letter(page, letter):
    key = page.get_by_role("button", name=letter, exact=True)
    key.click()
    expect(key.and_(page.locator(":enabled"))).to_have_count(0)


def play_hangman_badly(page):
    """The rarest letters first."""
    page.wait_for_selector(".letters, .primary")
    while not page.locator("#headline").count():
        if page.get_by_role("button", name="Next word").count():
            press(page, "Next word")
            page.wait_for_selector(".letters")
        if unplayed := page.locator(".letters :enabled").all_inner_texts():  # none, just before the ending
            play_a_letter(page, min(unplayed, key="QZXJVKWYFBGPMHDCULSNTORIAE".index))


def sit_until_robots_has_a_score(page):
    page.wait_for_selector(".pad")
    while not page.locator(".ending table").count():
        press(page, "Sit it out")
        press(page, "Yes")
        page.wait_for_selector("#headline, .primary[data-action=wait]")
        if not page.locator(".ending table").count():
            page.locator(".primary").click()
            page.wait_for_selector(".pad")


def take_a_name(page, name):
    with page.expect_response("**/cookie"):
        answer(page, name)


def overhear(page):
    """A list that gathers every page that the hall sends from now on. It reloads, to get at the socket."""
    heard = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(json.loads(text)))
    )
    page.reload()
    return heard
