"""The pages that need no seat, for a community's site to link to: the scores, each kept game, the ratings."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, Protocol, TypeVar

from aiohttp import web

from parlour.core.errors import ParlourError
from parlour.core.pages import Ending, Table
from parlour.hall.hall import Hall
from parlour.store.trouble import DatabaseTrouble
from parlour.web import markup, public_matches
from parlour.web.public_matches import Sheet

Answer = TypeVar("Answer")

_FRESH = 2.0  # seconds for which an answer is used again, so that a busy link costs the players nothing
_MOST_KEPT = 200  # answers


class Records(Protocol):
    """The hall's scores, as far as anyone may see them. Each raises ParlourError."""

    def tables(self) -> dict[str, Table]:
        """The top of every table, by its GAME/TAB."""

    def page_of_table(self, game: str, tab: str, page: int) -> Table: ...

    def as_json(self) -> dict[str, Any]: ...

    def game(self, number: int) -> Ending: ...


class Public:
    def __init__(self, records: Records, hall: Hall) -> None:
        self._hall = hall
        self._records = records
        self._reader = ThreadPoolExecutor(1)  # the store may keep us waiting, and the hall must not
        # The whole of a large hall's scores takes seconds, and pages must not wait behind that.
        self._json_reader = ThreadPoolExecutor(1)
        self._answers: dict[str, tuple[float, asyncio.Future[Any]]] = {}  # by path, with their time

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/scores", self._scores),
            web.get(
                r"/scores/{game:[a-z]{1,20}}/{tab:[a-z0-9-]{1,20}}/{page:[1-9][0-9]{0,6}}", self._long_table
            ),
            web.get("/scores.json", self._scores_json),
            web.get(r"/games/{number:[0-9]{1,15}}", self._game),
            web.get("/ratings", self._ratings),
            web.get("/ratings.json", self._ratings_json),
        ]

    async def sheet(self, path: str) -> Sheet:
        """What anyone may read at one of `public_matches.PLACES`. Raises HTTPNotFound."""
        return await self._read(path, partial(public_matches.sheet_at, self._hall.folder, path))

    async def _ratings(self, request: web.Request) -> web.Response:
        text = await self._read(request.path, partial(public_matches.ratings_page, self._hall.folder))
        return web.Response(text=text, content_type="text/html")

    async def _ratings_json(self, request: web.Request) -> web.Response:
        text = await self._read(request.path, partial(public_matches.ratings_json, self._hall.folder))
        return web.json_response(text=text, headers={"Access-Control-Allow-Origin": "*"})

    async def _scores(self, request: web.Request) -> web.Response:
        def page() -> str:
            tables = [
                markup.table(table) + _paging(path, 1, table)
                for path, table in self._records.tables().items()
                if table.rows
            ]
            return markup.page("Scores", "\n".join(tables) or "<p>No scores yet.</p>")

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _long_table(self, request: web.Request) -> web.Response:
        game, tab, number = (request.match_info[part] for part in ("game", "tab", "page"))

        def page() -> str:
            table = self._records.page_of_table(game, tab, int(number))
            return markup.page("Scores", markup.table(table) + _paging(f"{game}/{tab}", int(number), table))

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _scores_json(self, request: web.Request) -> web.Response:
        text = await self._read(request.path, lambda: json.dumps(self._records.as_json()), self._json_reader)
        return web.json_response(text=text, headers={"Access-Control-Allow-Origin": "*"})

    async def _game(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])

        def page() -> str:
            ending = self._records.game(number)
            body = [markup.paragraph(remark) for remark in ending.remarks]
            body.append(f'<p><a class="button primary" href="/replay/{number}">Watch the replay</a></p>')
            body.append(markup.position(ending.play))
            head = markup.preview(ending.headline, " ".join(ending.remarks), self._hall.web_address)
            return markup.page(ending.headline, "\n".join(body), head)

        return web.Response(text=await self._read(request.path, page), content_type="text/html")

    async def _read(self, path: str, make: Callable[[], Answer], reader: Executor | None = None) -> Answer:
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
            answer: Answer = await asyncio.shield(self._answers[path][1])
        except DatabaseTrouble:
            raise  # what was asked for may well exist
        except ParlourError as error:
            page = markup.page("Not to be seen", markup.paragraph(f"Sorry, {error}."))
            raise web.HTTPNotFound(text=page, content_type="text/html") from None
        return answer


def _paging(path: str, page: int, table: Table) -> str:
    pages = [page - 1] * (page > 1) + [page + 1] * table.has_more
    links = [f'<a class="button" href="/scores/{path}/{each}">Page {each}</a>' for each in pages]
    return f'<p class="buttons">{" ".join(links)}</p>' if links else ""
