"""A word list's report as a file, for its owner alone."""

import asyncio
import logging
from contextlib import closing
from pathlib import Path

from aiohttp import web

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.list_report import read_report
from parlour.store.hall.word_lists import WordLists
from parlour.store.trouble import DatabaseTrouble

REPORT = "/lists/{code:[a-z]{1,20}}/report.csv"
_log = logging.getLogger("parlour.hall")


async def report(folder: Path, code: str, name: str) -> web.Response:
    """Answer a member who asks for the report of the list with this code."""

    def read() -> bytes:
        with closing(HallDatabase(folder, on_trouble=_log.error)) as db:
            return read_report(db, WordLists(db).owned(code, name).id).as_csv()

    try:
        body = await asyncio.to_thread(read)
    except DatabaseTrouble:
        raise  # they may well have it
    except ParlourError:
        raise web.HTTPNotFound(text="You have no list with that code.") from None
    headers = {"Content-Disposition": f'attachment; filename="report-{code}.csv"'}
    return web.Response(body=body, headers=headers, content_type="text/csv", charset="utf-8")
