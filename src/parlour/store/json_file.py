"""A player's small files of JSON, each of which holds one object.

No game is refused for want of one, so one that cannot be read is taken for empty. It is not written over.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.files import read_text, write_text

_MOST_BYTES = 10**7


def read_object(path: Path) -> dict[str, Any]:
    return _read(path) or {}


def write_object(path: Path, content: dict[str, Any]) -> None:
    import json

    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if _read(path) is None:
            path.replace(path.with_suffix(".json.damaged"))
    except OSError as error:
        raise ParlourError(f"cannot write {path}: {error.strerror}") from error
    write_text(path, json.dumps(content), private=True)


def _read(path: Path) -> dict[str, Any] | None:
    """None if there is a file, and it cannot be read."""
    if not os.path.exists(path):
        return {}
    import json  # a first start has no such file, and need not wait for this

    with suppress(ParlourError, ValueError, RecursionError):
        content = json.loads(read_text(path, _MOST_BYTES))
        return content if isinstance(content, dict) else None
    return None
