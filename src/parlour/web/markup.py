"""HTML for the pages that need no seat. All text is escaped here."""

import json
from collections.abc import Callable
from html import escape

from parlour.core.pages import Cell, Menu, Play, Table
from parlour.web.pages import describe

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{head}
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/page.css">
<link rel="stylesheet" href="/static/boards.css">
<header class="top">
<a href="/">Play</a><a href="/ratings">Ratings</a><a href="/scores">All scores</a>
</header>
<main class="sheet"><h1>{title}</h1>
{body}
</main>
</html>
"""


def page(title: str, body: str, head: str = "") -> str:
    head = head or f"<title>{escape(title)} · Parlour</title>"
    return _PAGE.format(head=head, title=escape(title), body=body)


def preview(title: str, summary: str, origin: str) -> str:
    """The part of a page's head from which chat apps make the preview of a link."""
    properties = {
        "title": title or "Parlour",
        "description": summary,
        "image": f"{origin}/static/pictures/preview.png",
    }
    tags = [f'<meta property="og:{name}" content="{escape(value)}">' for name, value in properties.items()]
    tags.append(f'<meta name="description" content="{escape(summary)}">')
    tags.append(f"<title>{escape(f'{title} · Parlour' if title else 'Parlour')}</title>")
    return "".join(tags)


def within(index: str, head: str, title: str, body: str) -> str:
    """The page that every visit begins with, given more of its head, and a body that needs no script."""
    without_scripts = f"<h1>{escape(title)}</h1>{body}" if body else ""
    return index.replace("<!-- preview -->", head).replace("<!-- without scripts -->", without_scripts)


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def link(place: str, text: object) -> str:
    return f'<a href="{escape(place)}">{escape(str(text))}</a>'


def position(play: Play) -> str:
    """A game's board, which a script draws."""
    data = escape(json.dumps({**describe(play), "actions": []}))
    script = '<script type="module" src="/static/position.js"></script>'
    return f'<div id="position" data-page="{data}"></div>{script}'


def sheet(menu: Menu) -> str:
    """A menu whose actions are places."""
    entries = [f"<p>{link(entry.action, entry.label)}: {escape(entry.detail)}</p>" for entry in menu.entries]
    return "\n".join([paragraph(menu.text), *map(table, menu.tables), *entries])


def table(shown: Table, place_of: Callable[[int, int], str] = lambda row, column: "") -> str:
    """`place_of` gives the place that a cell links to, if any."""
    heading = "".join(f"<th>{escape(name)}</th>" for name in shown.heading)
    rows = [
        "".join(
            f"<td>{_cell(cell, column == shown.number_column, place_of(index, column))}</td>"
            for column, cell in enumerate(row)
        )
        for index, row in enumerate(shown.rows)
    ]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    title = escape(shown.title)
    whole = f"<table><caption>{title}</caption><thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="scroller" tabindex="0" role="region" aria-label="{title}">{whole}</div>'


def _cell(cell: Cell, is_game_number: bool, place: str) -> str:
    if is_game_number and isinstance(cell, int):
        return link(f"/games/{cell}", f"Game {cell}")
    if isinstance(cell, list):
        return escape(" ".join(map(str, cell[-5:])))
    return link(place, cell) if place else escape(str(cell))
