"""How to add one of Parlour's extras to the installation that is running."""

import json
import shlex
import sys
from importlib import metadata, util
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

# A module that shows each extra to be there. A tool that installs afresh must be told of them all.
_MARKER_MODULES = {"ssh": "asyncssh", "web": "aiohttp", "rl": "gymnasium"}


def missing_extra(extra: str, needed_by: str) -> str:
    """Return the message that an extra is missing, with the command that adds it.

    Such as: the hall needs the extra `ssh`; to add it, run: pipx install --force '/src/parlour[ssh]'
    """
    present = [name for name, module in _MARKER_MODULES.items() if util.find_spec(module)]
    extras = ",".join(sorted({extra, *present}))
    requirement = _requirement(extras)
    command = f"{_installer()} {_quoted(requirement or f'.[{extras}]')}"
    where = "" if requirement else " in Parlour's source folder"
    return f"{needed_by} needs the extra `{extra}`; to add it, run{where}: {command}"


def _installer() -> str:
    """Return the install command. pipx and uv are known by a file that each leaves in its environments."""
    home = Path(sys.prefix)
    if (home / "uv-receipt.toml").exists():
        return "uv tool install --force"
    if (home / "pipx_metadata.json").exists():
        return "pipx install --force"
    python = _quoted(sys.executable)
    editable = " -e" if _origin().get("dir_info", {}).get("editable") else ""
    if util.find_spec("pip"):
        return f"{python} -m pip install{editable}"
    return f"uv pip install --python {python}{editable}"


def _requirement(extras: str) -> str:
    """Name these extras in the repository, folder or wheel that Parlour came from; "" if it is gone."""
    origin = _origin()
    if version_control := origin.get("vcs_info"):
        url = origin["url"].replace("file:///", "file://localhost/")  # older pips want a host here
        return f"parlour[{extras}] @ {version_control['vcs']}+{url}@{version_control['commit_id']}"
    address = urlsplit(origin.get("url", ""))
    path = url2pathname(address.path)
    return f"{path}[{extras}]" if address.scheme == "file" and Path(path).exists() else ""


def _origin() -> dict[str, Any]:
    """Return what the installer noted of Parlour's source, as PEP 610 has it."""
    try:
        return dict(json.loads(metadata.distribution("parlour").read_text("direct_url.json") or "{}"))
    except metadata.PackageNotFoundError:
        return {}


def _quoted(word: str) -> str:
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)
