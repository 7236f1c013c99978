"""The page's files, read and packed once."""

import gzip
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/manifest+json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_NOT_AT_THE_START = ("main.js", "position.js", "types.js")  # scripts that index.html need not preload


class StaticFiles:
    def __init__(self) -> None:
        static = files("parlour.web") / "static"
        folders = {"": static, "boards/": static / "boards", "pictures/": static / "pictures"}
        self._files = {
            path + file.name: file.read_bytes()
            for path, folder in folders.items()
            for file in folder.iterdir()
            if file.is_file()
        }
        boards = sorted(name for name in self._files if name.startswith("boards/") and name.endswith(".css"))
        self._files["boards.css"] = b"\n".join(self._files[name] for name in ["play.css", *boards])
        self._packed = {name: gzip.compress(data) for name, data in self._files.items()}
        # With every script fetched at once, none waits for its importer, and no game for its board.
        scripts = sorted(
            name for name in self._files if name.endswith(".js") and name not in _NOT_AT_THE_START
        )
        preloads = "".join(f'<link rel="modulepreload" href="/static/{name}">' for name in scripts)
        self.index = self._files["index.html"].decode().replace("<!-- scripts -->", preloads)

    def response(self, request: web.Request, name: str) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        body = self._files[name]
        headers = {"ETag": f'W/"{sha256(body).hexdigest()[:16]}"', "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._packed[name], "gzip"
        return web.Response(body=body, headers={**headers, "Content-Type": _TYPES[PurePath(name).suffix]})
