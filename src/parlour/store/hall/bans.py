"""Who may not come in. Each ban is filed under what the operator named, and is lifted as a whole."""

import json
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.files import write_text
from parlour.store.hall.folder import changing_names
from parlour.store.hall.names import is_guest

_FILE = "bans.json"


class Ban(NamedTuple):
    keys: Sequence[str] = ()
    addresses: Sequence[str] = ()  # each may be a network, such as 192.0.2.0/24


def read(hall: Path) -> dict[str, Ban]:
    try:
        return {name: Ban(**ban) for name, ban in json.loads((hall / _FILE).read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError) as error:
        raise ParlourError(f"{hall / _FILE} is damaged: {error}") from error


def covers(bans: dict[str, Ban], name: str, key: str, address: str) -> bool:
    if name in bans and not is_guest(name):  # after a restart, a guest's number goes to someone else
        return True
    return any(key in ban.keys or _is_among(address, ban.addresses) for ban in bans.values())


def add(hall: Path, name: str, ban: Ban) -> None:
    with changing_names(hall):
        bans = read(hall)
        before = bans.get(name, Ban())
        bans[name] = Ban(sorted({*before.keys, *ban.keys}), sorted({*before.addresses, *ban.addresses}))
        _write(hall, bans)


def lift(hall: Path, name: str) -> None:
    with changing_names(hall):
        bans = read(hall)
        if name not in bans:
            raise ParlourError(f"{name!r} is not banned; `parlour hall bans` lists those who are")
        del bans[name]
        _write(hall, bans)


def _is_among(address: str, networks: Sequence[str]) -> bool:
    with suppress(ValueError):  # a caller who has already gone has no address
        return any(ip_address(address) in ip_network(network, strict=False) for network in networks)
    return False


def _write(hall: Path, bans: dict[str, Ban]) -> None:
    text = json.dumps({name: ban._asdict() for name, ban in bans.items()}, indent=2)
    write_text(hall / _FILE, text + "\n", private=True)
