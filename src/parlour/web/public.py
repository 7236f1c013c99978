"""The pages that need no seat, for a community's site to link to: the scores, and each kept game."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from html import escape
from typing import Any, Protocol

from aiohttp import web

from parlour.core.errors import ParlourError
from parlour.core.pages import Cell, Ending, Table
from parlour.web.pages import describe

_FRESH = 2.0  # seconds for which an answer is used again, so that a busy link costs the players nothing
_MOST_KEPT = 200  # answers
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Parlour</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/page.css">
<link rel="stylesheet" href="/static/boards.css">
<header class="top"><a href="/">Play in this Parlour</a><a href="/scores">All scores</a></header>
<main class="sheet"><h1>{title}</h1>
{body}
</main>
</html>
"""


class Records(Protocol):
    """The hall's scores, as far as anyone may see them. Each raises ParlourError."""

    def tables(self) -> dict[str, Table]:
        """The top of every table, by its GAME/TAB."""

    def page_of_table(self, game: str, tab: str, page: int) -> Table: ...

    def as_json(self) -> dict[str, Any]: ...

    def game(self, number: int) -> Ending: ...


class Public:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._reader = ThreadPoolExecutor(1)  # the store may keep us waiting, and the hall must not
        # The whole of a large hall's scores takes seconds, and pages must not wait behind that.
        self._json_reader = ThreadPoolExecutor(1)
        self._answers: dict[str, tuple[float, asyncio.Future[str]]] = {}  # by path, with their time

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/scores", self._scores),
            web.get(
                r"/scores/{game:[a-z]{1,20}}/{tab:[a-z0-9-]{1,20}}/{page:[1-9][0-9]{0,6}}", self._long_table
            ),
            web.get("/scores.json", self._scores_json),
            web.get(r"/games/{number:[0-9]{1,15}}", self._game),
        ]

    async def _scores(self, request: web.Request) -> web.Response:
        def page() -> str:
            tables = [
                _table(table) + _paging(path, 1, table)
                for path, table in self._records.tables().items()
                if table.rows
            ]
            return _PAGE.format(title="Scores", body="\n".join(tables) or "<p>No scores yet.</p>")

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _long_table(self, request: web.Request) -> web.Response:
        game, tab, number = (request.match_info[part] for part in ("game", "tab", "page"))

        def page() -> str:
            table = self._records.page_of_table(game, tab, int(number))
            return _PAGE.format(
                title="Scores", body=_table(table) + _paging(f"{game}/{tab}", int(number), table)
            )

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _scores_json(self, request: web.Request) -> web.Response:
        text = await self._read(request.path, lambda: json.dumps(self._records.as_json()), self._json_reader)
        return web.json_response(text=text, headers={"Access-Control-Allow-Origin": "*"})

    async def _game(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])

        def page() -> str:
            ending = self._records.game(number)
            position = escape(json.dumps({**describe(ending.play), "actions": []}))
            body = [f"<p>{escape(remark)}</p>" for remark in ending.remarks]
            body.append(f'<p><a class="button primary" href="/replay/{number}">Watch the replay</a></p>')
            body.append(f'<div id="position" data-page="{position}"></div>')
            body.append('<script type="module" src="/static/position.js"></script>')
            return _PAGE.format(title=escape(ending.headline), body="\n".join(body))

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _read(self, path: str, make: Callable[[], str], reader: Executor | None = None) -> str:
        now = time.monotonic()
        self._answers = {
            path: (made, answer)
            for path, (made, answer) in self._answers.items()
            if now < made + _FRESH or not answer.done()
        }
        if path not in self._answers:
            if len(self._answers) >= _MOST_KEPT:
                raise web.HTTPServiceUnavailable(text="The hall is busy. Please try again in a moment.")
            self._answers[path] = (
                now,
                asyncio.get_running_loop().run_in_executor(reader or self._reader, make),
            )
        try:
            return await asyncio.shield(self._answers[path][1])
        except ParlourError as error:
            page = _PAGE.format(title="Not to be seen", body=f"<p>Sorry, {escape(str(error))}.</p>")
            raise web.HTTPNotFound(text=page, content_type="text/html") from None


def _table(table: Table) -> str:
    heading = "".join(f"<th>{escape(name)}</th>" for name in table.heading)
    rows = [
        "".join(f"<td>{_cell(cell, column == table.number_column)}</td>" for column, cell in enumerate(row))
        for row in table.rows
    ]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    title = escape(table.title)
    whole = f"<table><caption>{title}</caption><thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="scroller" tabindex="0" role="region" aria-label="{title}">{whole}</div>'


def _paging(path: str, page: int, table: Table) -> str:
    pages = [page - 1] * (page > 1) + [page + 1] * table.has_more
    links = [f'<a class="button" href="/scores/{path}/{each}">Page {each}</a>' for each in pages]
    return f'<p class="buttons">{" ".join(links)}</p>' if links else ""


def _cell(cell: Cell, is_game_number: bool) -> str:
    if is_game_number and isinstance(cell, int):
        return f'<a href="/games/{cell}">Game {cell}</a>'
    if isinstance(cell, list):
        return escape(" ".join(map(str, cell[-5:])))
    return escape(str(cell))
