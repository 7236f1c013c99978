"""Make the pictures of docs/teachers.md, from a real hall in Chromium: python -m tools.teacher_pictures

The pupils are scripted, and make their mistakes by a seeded chance.
"""

import asyncio
import io
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.web import web_hall
from tests.browsers import DEVICES, HAS_BEEN_TAUGHT, launch
from tests.web.browsing import answer, play_a_letter, press, see, take_a_name
from tests.web.classroom import person

TARGET = Path(__file__).parents[1] / "docs/teachers"
LIST = """French	English
le chat	cat
la fenêtre	window
où	where
Comment ça va ?	how are you
ami(e)	friend
l'écureuil	squirrel
le 14 juillet	Bastille Day"""
# By its clue, each word's letters and the chance that a pupil makes a mistake in it.
WORDS = {
    "cat": ("ha", 0.1),
    "window": ("entr", 0.5),
    "where": ("u", 0.2),
    "how are you": ("omentv", 0.4),
    "friend": ("m", 0),
    "squirrel": ("curi", 0.9),
}
PUPILS = ("Ann", "Bob", "Cy", "Di", "Zoé")


async def play(url, place, name):
    chance = random.Random(name)
    async with person(url) as pupil:
        await pupil.join(place, name)
        while pupil.page["kind"] == "play":
            letters, difficulty = WORDS[pupil.page["board"]["clue"]]
            await pupil.spell("z" * (chance.random() < difficulty) + letters)
            if pupil.page["kind"] == "play":
                await pupil.do("next")


def save(name, *pages):
    """Save pages side by side, in few colours, which keeps the file small."""
    shots = [Image.open(io.BytesIO(page.screenshot(animations="disabled"))) for page in pages]
    gap, (width, height) = 24, shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + gap) - gap, height), "white")
    for number, shot in enumerate(shots):
        picture.paste(shot, (number * (width + gap), 0))
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(TARGET / f"{name}.png", optimize=True)


def photograph(chromium, url):
    def open_page(address, width, height, device="desktop"):
        page = chromium.new_page(**{**DEVICES[device], "viewport": {"width": width, "height": height}})
        page.add_init_script(HAS_BEEN_TAUGHT)
        page.goto(address)
        return page

    teacher = open_page(f"{url}/lists/new", 740, 580)
    press(teacher, "Choose a name")
    take_a_name(teacher, "teacher")
    teacher.locator("textarea").fill(LIST)
    teacher.locator("#notice a").wait_for(state="detached")
    save("new", teacher)
    press(teacher, "OK")
    see(teacher, "How your list is read")
    teacher.set_viewport_size({"width": 740, "height": 950})
    save("preview", teacher)
    press(teacher, "Picture: next")
    press(teacher, "Keep this list")
    answer(teacher, "Week 3")
    press(teacher, "Show the code")
    link = teacher.locator(".shared").inner_text()
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        for name in PUPILS[:-1]:
            thread.submit(asyncio.run, play(url, link.removeprefix(url), name)).result()
    teacher.set_viewport_size({"width": 1000, "height": 800})
    save("board", teacher)

    at_the_door, naming, playing = (open_page(each, 340, 620, "phone") for each in (url, link, link))
    see(at_the_door, "Class code")
    naming.get_by_role("textbox").fill(PUPILS[-1])
    answer(playing, PUPILS[-1])
    play_a_letter(playing, "Z")
    save("pupil", at_the_door, naming, playing)

    teacher.set_viewport_size({"width": 740, "height": 790})
    press(teacher, "Done")
    press(teacher, "Report")
    see(teacher, "hardest first")
    save("report", teacher)


if __name__ == "__main__":
    TARGET.mkdir(exist_ok=True)
    with web_hall(20) as (_, _, address), sync_playwright() as playwright:
        photograph(launch(playwright), address)
