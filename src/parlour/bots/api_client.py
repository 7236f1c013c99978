"""Calling a hall's API as a bot, with the standard library alone."""

import json
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from parlour.core.errors import ParlourError

_ANSWER_TIMEOUT = 20  # seconds, beyond those that the hall is asked to wait
_ABOUT_THE_REQUEST = (400, 404, 409, 429)  # any other refusal is of the bot itself


class Unreachable(ParlourError):
    """The hall is down, or the way to it is. A later try may work."""


class SlowDown(ParlourError):
    """The hall has had too many requests from this bot."""


class Refused(ParlourError):
    """The hall will not do this one thing."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class ApiClient:
    """A call raises one of those three, or ParlourError if no call can succeed, as with a bad token."""

    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._token = token
        self._has_answered = False

    def get(self, path: str, wait: float = 0) -> Any:
        query = f"?wait={wait}" if wait else ""
        return self._call(Request(f"{self.url}/api/{path}{query}"), wait)

    def post(self, path: str, **body: object) -> Any:
        headers = {"Content-Type": "application/json"}
        return self._call(Request(f"{self.url}/api/{path}", json.dumps(body).encode(), headers))

    def _call(self, request: Request, wait: float = 0) -> Any:
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            try:
                with urlopen(request, timeout=wait + _ANSWER_TIMEOUT) as response:
                    answer = json.load(response)
            except HTTPError as refusal:
                with refusal:
                    raise self._explained(request, refusal) from None
        except (OSError, HTTPException) as error:
            raise Unreachable(str(getattr(error, "reason", error))) from None
        except (ValueError, KeyError, TypeError):
            if self._has_answered:  # so the address is right, and something has got in the way
                raise Unreachable("the answer is not a hall's") from None
            raise ParlourError(f"{self.url} does not answer as a hall that takes bots") from None
        self._has_answered = True
        return answer

    def _explained(self, request: Request, refusal: HTTPError) -> ParlourError:
        if refusal.code >= HTTPStatus.INTERNAL_SERVER_ERROR:  # perhaps from a proxy, while the hall restarts
            return Unreachable(f"{refusal.code} {refusal.reason}")
        if refusal.url != request.full_url:
            return ParlourError(f"{self.url} has moved; it leads to {refusal.url}")
        if "Retry-After" in refusal.headers:
            return SlowDown()
        message = json.load(refusal)["error"]
        if refusal.code == HTTPStatus.UNAUTHORIZED:
            return ParlourError("the hall does not know the token in PARLOUR_TOKEN; has it been replaced?")
        return Refused(message, refusal.code) if refusal.code in _ABOUT_THE_REQUEST else ParlourError(message)
