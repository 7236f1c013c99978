"""Members that are bots. A bot's one device is a secret token, of which only the hash is kept."""

import secrets
import time
from hashlib import sha256

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import BOT, ID_OF_NAME, Members

VISIT_INTERVAL = 300  # seconds between two notes of when a bot was last seen
_LATELY = 3 * VISIT_INTERVAL  # since a bot may also wait that long between two requests
_TOKEN_BYTES = 32


def token_key(token: str) -> str:
    return f"token {sha256(token.encode(errors='replace')).hexdigest()}"


def lately_connected(db: HallDatabase) -> list[str]:
    """The bots that are likely to answer a challenge."""
    query = """SELECT name FROM members JOIN devices ON member = id WHERE kind = ? AND last_used > ?
        AND name NOT IN (SELECT value FROM bans WHERE bans.kind = 'name') ORDER BY name"""
    return db.column(query, BOT, time.time() - _LATELY)


def new_token(db: HallDatabase, name: str) -> str:
    """Give a bot, which may be new, a token in place of any that it had."""
    token = secrets.token_hex(_TOKEN_BYTES)
    with db.transaction():
        members = Members(db)
        members.ensure(name, BOT)
        if members.kind_of(name) != BOT:  # a released name too, since its games and rating were a person's
            raise ParlourError(f"the name {name} is a person's")
        db.rows(f"DELETE FROM devices WHERE member = {ID_OF_NAME}", name)
        db.rows(
            f"INSERT INTO devices (member, key, label) VALUES ({ID_OF_NAME}, ?, '')", name, token_key(token)
        )
    return token
