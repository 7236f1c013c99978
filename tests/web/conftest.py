"""A hall with its web door open, and Chromium to visit it."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.tmux import until

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "sideways": {"viewport": {"width": 844, "height": 390}, "is_mobile": True, "has_touch": True},
}
PATIENCE = 20_000  # milliseconds
expect.set_options(timeout=PATIENCE)


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))


@pytest.fixture(scope="module")  # no longer, since its event loop keeps other modules from running theirs
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_hall(closed_hall):
    def start(*options, port=0):
        closed_hall.start("--web", str(port), *options)
        announced = until(lambda: re.search(r"open to browsers: (\S+)", closed_hall.log()), closed_hall.log)
        closed_hall.url = announced[1]
        return closed_hall

    return start


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def browse(chromium):
    """Opens an address as a new person. An error in a script, or a breach of the policy, fails the test."""
    people, faults = [], []

    def open_page(url, device="phone", **settings):
        people.append(chromium.new_context(**DEVICES[device], **settings))
        people[-1].set_default_timeout(PATIENCE)
        page = people[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(url)
        return page

    yield open_page
    for person in people:
        person.close()
    assert not faults
