"""How the web door says that it will not, or cannot, answer: in JSON to a program, or else in a sentence."""

from aiohttp import web
from aiohttp.typedefs import Handler

from parlour.core.errors import ParlourError
from parlour.store.hall.match_rows import Conflict, NoSuchMatch, OverLimit
from parlour.store.trouble import DatabaseTrouble
from parlour.web import markup

_TROUBLE = "The hall cannot do that just now. Please try again in a while."
_STATUSES = {NoSuchMatch: 404, Conflict: 409, OverLimit: 429}  # any other refusal is 400


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """It comes first, so that it also sees the refusals that every request may meet."""
    try:
        return await handler(request)
    except web.HTTPError as error:
        if not wants_json(request):
            raise
        headers = {name: value for name, value in error.headers.items() if name != "Content-Type"}
        return web.json_response({"error": error.text}, status=error.status, headers=headers)
    except DatabaseTrouble:  # whose cause is in the log, and names a file
        return _refusal(request, 503, _TROUBLE)
    except ParlourError as error:
        return _refusal(request, _STATUSES.get(type(error), 400), str(error))


def wants_json(request: web.Request) -> bool:
    return request.path.startswith("/api/") or request.path.endswith(".json")


def _refusal(request: web.Request, status: int, why: str) -> web.Response:
    if wants_json(request):
        return web.json_response({"error": why}, status=status)
    page = markup.page("Sorry", markup.paragraph(why))
    return web.Response(text=page, status=status, content_type="text/html")
