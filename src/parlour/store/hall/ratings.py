"""Members' ratings. Each rated match adds a row for each player, so a rating is its member's last row."""

from collections.abc import Collection
from typing import NamedTuple

from parlour.core.ratings import Rating, after_game
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.members import ID_OF_NAME

PROVISIONAL_GAMES = 5  # a rating that rests on fewer is provisional


class Rung(NamedTuple):
    """A row of the ladder."""

    name: str
    kind: str
    rating: Rating
    games: int

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def figure(self) -> str:
        return f"{self.rating.mu:.0f}{'?' if self.is_provisional else ''}"


class Ratings:
    def __init__(self, db: HallDatabase) -> None:
        self._db = db

    def ladder(self, game: str) -> list[Rung]:
        """Everyone who has played a rated game, the best first."""
        query = """SELECT name, kind, mu, sigma, games FROM ratings JOIN members ON members.id = member
            WHERE ratings.id IN (SELECT max(id) FROM ratings GROUP BY member, game) AND game = ?
            ORDER BY mu DESC, name"""
        rows = self._db.rows(query, game)
        return [Rung(name, kind, Rating(mu, sigma), games) for name, kind, mu, sigma, games in rows]

    def rung_of(self, name: str, game: str) -> Rung | None:
        for member, kind in self._db.rows("SELECT id, kind FROM members WHERE name = ?", name):
            rating, games = self._latest(member, game)
            if games:
                return Rung(name, kind, rating, games)
        return None

    def history(self, name: str, game: str) -> dict[int, int]:
        """A member's rating after each of their rated matches, by the match's number, the oldest first."""
        query = f"SELECT match, mu FROM ratings WHERE member = {ID_OF_NAME} AND game = ? ORDER BY id"
        return {match: round(mu) for match, mu in self._db.rows(query, name, game)}

    def rate(self, match: int) -> None:
        """Count a match that has just ended. The table's key refuses to count it twice."""
        [(game, winner, *members)] = self._db.rows(
            "SELECT game, winner, seat0, seat1 FROM matches WHERE id = ?", match
        )
        (first, first_games), (second, second_games) = (self._latest(member, game) for member in members)
        ratings = after_game(first, second, winner)
        statement = "INSERT INTO ratings (match, member, game, mu, sigma, games) VALUES (?, ?, ?, ?, ?, ?)"
        for member, rating, games in zip(members, ratings, (first_games, second_games), strict=True):
            self._db.rows(statement, match, member, game, *rating, games + 1)

    def unrate(self, matches: Collection[int]) -> None:
        """Make every rating what it would be had these matches never been played."""
        rows = [self._db.value("SELECT min(id) FROM ratings WHERE match = ?", match) for match in matches]
        if not any(rows):
            return
        first = min(filter(None, rows))
        later = self._db.column("SELECT match FROM ratings WHERE id >= ? ORDER BY id", first)
        self._db.rows("DELETE FROM ratings WHERE id >= ?", first)
        for match in dict.fromkeys(later):
            if match not in matches:
                self.rate(match)

    def _latest(self, member: int, game: str) -> tuple[Rating, int]:
        query = "SELECT mu, sigma, games FROM ratings WHERE member = ? AND game = ? ORDER BY id DESC LIMIT 1"
        for mu, sigma, games in self._db.rows(query, member, game):
            return Rating(mu, sigma), games
        return Rating(), 0
