"""Whose challenges and talk a member does not want. All guests count as one person, called GUEST."""

from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import ID_OF_NAME, Members
from parlour.store.hall.names import GUEST, is_guest


class Blocks:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def of(self, name: str) -> list[str]:
        """The names that a member has blocked."""
        query = f"""SELECT coalesce(other.name, ?) FROM blocks LEFT JOIN members other ON other.id = blocked
            WHERE member = {ID_OF_NAME}"""
        return self._db.column(query, GUEST, name)

    def add(self, name: str, other: str) -> None:
        # No member is called GUEST, so for that name the id is NULL.
        with self._db.transaction():
            Members(self._db).ensure_visitor(name)
            if other != GUEST:
                Members(self._db).ensure(other)
            self._db.rows(f"INSERT OR IGNORE INTO blocks VALUES ({ID_OF_NAME}, {ID_OF_NAME})", name, other)

    def remove(self, name: str, other: str) -> None:
        self._db.rows(
            f"DELETE FROM blocks WHERE member = {ID_OF_NAME} AND blocked IS {ID_OF_NAME}", name, other
        )


def blocked_as(name: str) -> str:
    """The name under which a visitor is blocked."""
    return GUEST if is_guest(name) else name
