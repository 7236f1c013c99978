"""Answers that are too long for the WebSocket: many lines of text, or a file. A browser sends them by POST.

The door passes each piece on as it comes, so a slow or a large upload holds none of the hall's memory.
Only the visitor's own process ever has the whole, and only there is it looked into.
"""

from base64 import b64encode
from collections.abc import Awaitable, Callable

from aiohttp import web

from parlour.core.pages import LARGEST_UPLOAD
from parlour.core.text import printable
from parlour.web import lines

_PIECE = 48_000  # bytes
_LONGEST_NAME = 100  # characters


async def relay(request: web.Request, pass_on: Callable[[str], Awaitable[None]]) -> None:
    """Give a request's body to a visitor's process. It is a file if the query has that `file`'s name."""
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise web.HTTPLengthRequired(text="An upload must say how long it is, and must not be compressed.")
    if request.content_length > LARGEST_UPLOAD:
        refusal = f"That is too large: the limit is {LARGEST_UPLOAD // 10**6} MB."
        raise web.HTTPRequestEntityTooLarge(LARGEST_UPLOAD, request.content_length, text=refusal)
    await pass_on(lines.UPLOAD_BEGINS)
    async for piece in request.content.iter_chunked(_PIECE):
        await pass_on(f"{lines.UPLOAD_PIECE} {b64encode(piece).decode()}")
    name = printable(request.query.get("file", "")[:_LONGEST_NAME])
    await pass_on(f"{lines.UPLOAD_ENDS} {name}")
