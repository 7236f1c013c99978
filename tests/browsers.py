"""Chromium, as the devices that people have."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from parlour.games import NAMES

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "small": {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True},
    "sideways": {"viewport": {"width": 844, "height": 390}, "is_mobile": True, "has_touch": True},
}
HAS_BEEN_TAUGHT = f"if (location.host) for (const game of {list(NAMES)}) localStorage[`taught ${{game}}`] = 1"
TIMEOUT = 20_000  # milliseconds
expect.set_options(timeout=TIMEOUT)


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))


@pytest.fixture(scope="module")  # no longer, since its event loop keeps other modules from running theirs
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def browse(chromium):
    """Opens an address as a new person. An error in a script, or a breach of the policy, fails the test."""
    people, faults = [], []

    def open_page(url, device="phone", newcomer=False, **settings):
        people.append(chromium.new_context(**DEVICES[device], **settings))
        people[-1].set_default_timeout(TIMEOUT)
        if not newcomer:
            people[-1].add_init_script(HAS_BEEN_TAUGHT)
        page = people[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(url)
        return page

    yield open_page
    for person in people:
        person.close()
    assert not faults
