"""Members that are bots. A bot's one device is a secret token, of which only the hash is kept."""

import secrets
from hashlib import sha256

from parlour.core.errors import ParlourError
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import BOT, ID_OF_NAME, Members

_TOKEN_BYTES = 32


def token_key(token: str) -> str:
    return f"token {sha256(token.encode(errors='replace')).hexdigest()}"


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
