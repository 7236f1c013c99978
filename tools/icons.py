"""Make the icons and the picture for links' previews from the drawings: python -m tools.icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from parlour.games import NAMES
from tests.browsers import launch

STATIC = Path("src/parlour/web/static")
PAGE = "<body style='margin:0;height:100vh;background:#18181c;display:grid;place-content:center;{}'>{}"


def main():
    icon = (STATIC / "icon.svg").read_text()
    games = "".join((STATIC / f"pictures/{name}.svg").read_text() for name in NAMES)
    # A phone may cut an icon to a circle, so it keeps to the middle.
    pictures = {
        f"icon-{side}": (side, side, PAGE.format("grid-template-columns:56vw", icon)) for side in (192, 512)
    }
    pictures["preview"] = 1200, 630, PAGE.format("grid-template-columns:460px 460px;gap:16px", games)
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name, (width, height, html) in pictures.items():
            page = chromium.new_page(viewport={"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=STATIC / f"pictures/{name}.png")


if __name__ == "__main__":
    main()
