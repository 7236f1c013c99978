"""Makes the README's pictures from real play in tmux and Chromium: python -m tools.picture"""

import io
import random
import re
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright

from tests.browsers import HAS_BEEN_TAUGHT, launch
from tests.halls import Hall
from tests.tmux import Tmux
from tests.web.browsing import OPEN_LINES, play_dots_to_the_end, press, see

CELL = (9, 18)
DARK, LIGHT = ((24, 24, 28), (220, 220, 220)), ((250, 250, 246), (30, 30, 30))  # paper, ink
_DOCS = Path(__file__).parents[1] / "docs"
_PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
_GAP, _BETWEEN = 6, (70, 70, 78)
_FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
_EIGHT = [
    (0, 0, 0),
    (205, 49, 49),
    (13, 168, 101),
    (190, 160, 16),
    (36, 114, 200),
    (188, 63, 188),
    (17, 168, 205),
    (229, 229, 229),
]
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def _colour(number):
    if number < 16:
        return _EIGHT[number % 8]
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    return tuple(
        level and 55 + 40 * level
        for level in ((number - 16) // 36, (number - 16) // 6 % 6, (number - 16) % 6)
    )


def _cells(capture):
    """Row, column, character and attributes, from `tmux capture-pane -e`."""
    look = {}
    for y, line in enumerate(capture.split("\n")):
        x = 0
        for codes, char in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if char:
                yield y, x, char, look
                x += 1
                continue
            for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
                if code in ("0", "39"):
                    look = {} if code == "0" else {**look, "ink": None}
                elif code.startswith("38") or 30 <= int(code[:2]) <= 37:
                    look = {**look, "ink": _colour(int(code[5:] or code[1]))}
                else:
                    look = {**look, code: True}


def picture(capture, rows=24, cols=80, colours=DARK):
    wide, high = CELL
    image = Image.new("RGB", ((cols + 2) * wide, (rows + 1) * high), colours[0])
    draw = ImageDraw.Draw(image)
    fonts = {bold: ImageFont.truetype(name, 15) for bold, name in _FONTS.items()}
    for y, x, char, look in _cells(capture):
        left, top = (x + 1) * wide, y * high + high // 2
        paper, ink = colours[0], look.get("ink") or colours[1]
        if "7" in look:
            paper, ink = ink, paper
            draw.rectangle((left, top, left + wide - 1, top + high - 1), paper)
        if char in _BLOCKS:  # terminals draw these to fill the cell, whatever the font
            start, end = (top + round(high * part) for part in _BLOCKS[char])
            draw.rectangle((left, start, left + wide - 1, end - 1), ink)
        else:
            draw.text((left, top), char, ink, fonts["1" in look and not "─" <= char <= "╿"])
        if "4" in look:
            draw.line((left, top + high - 2, left + wide, top + high - 2), ink)
    return image


def sheet(pictures, across=2, gap=_GAP):
    wide, high = (side + gap for side in pictures[0].size)
    image = Image.new("RGB", (across * wide - gap, -(-len(pictures) // across) * high - gap), _BETWEEN)
    for number, each in enumerate(pictures):
        image.paste(each, (number % across * wide, number // across * high))
    return image


def main():
    with tempfile.TemporaryDirectory() as home:
        tmux = Tmux(Path(home))
        try:
            terminals = [picture(pane.text("-e", "-N")) for pane in _terminal_scenes(tmux)]
            phones = _phones(Hall(tmux, Path(home)))
        finally:
            tmux.close()
    sheet(terminals).quantize(255).save(_DOCS / "parlour.png", optimize=True)
    sheet(phones, across=len(phones)).quantize(255).save(_DOCS / "phones.png", optimize=True)


def _phones(hall):
    hall.start_with_web()
    try:
        with sync_playwright() as playwright:
            pictures = []
            for page in _phone_scenes(launch(playwright), hall.url):
                page.wait_for_load_state("networkidle")
                pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            return pictures
    finally:
        hall.stop()


def _phone_scenes(chromium, url):
    """The page at each moment for a picture."""
    page = chromium.new_page(**_PHONE, reduced_motion="reduce")
    page.add_init_script(HAS_BEEN_TAUGHT)
    page.goto(url)
    page.wait_for_selector(".games img")
    yield page

    page.goto(f"{url}/play/robots")
    page.wait_for_selector(".pad")
    yield page

    page.goto(f"{url}/play/dots")
    rng = random.Random(1)
    for _ in range(16):
        see(page, "Your turn")
        line = rng.choice(page.locator(OPEN_LINES).all())
        action = line.get_attribute("data-action")
        line.click()
        page.wait_for_selector(f'[data-action="{action}"]', state="detached")
    see(page, "Your turn")
    yield page

    play_dots_to_the_end(page)
    press(page, "Review")
    page.get_by_text(re.compile("decided the game|turning point")).first.wait_for(timeout=60_000)
    yield page


def _terminal_scenes(tmux):
    """Each pane at the moment for its picture."""
    pane = tmux.open("parlour")
    pane.expect("quit")
    yield pane

    (tmux.home / "words").write_text("parlour\n")
    pane = tmux.open("hangman quiet --words words")
    pane.expect("Energy")
    pane.type("estinpral")
    pane.expect("CHAIN MODE x4")
    yield pane

    pane = tmux.open("parlour")
    pane.expect("quit")
    pane.type("bm")
    pane.wait(lambda text: "Level 5" in text and text.count("@") > 4 and text.count("=") > 25, seconds=200)
    yield pane

    pane = tmux.open("thew -a --seed parlour")
    pane.wait(lambda text: re.search(r"SL:7", text), seconds=200)
    yield pane


if __name__ == "__main__":
    main()
