"""A tournament in which everyone plays everyone: its pairings, its standings and its cross-table."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

from parlour.core.pages import Cell, Table

Entrant = TypeVar("Entrant")


class Pairing(NamedTuple, Generic[Entrant]):
    round: int  # from 1. Nobody has two games in one.
    first: Entrant  # who moves first
    second: Entrant


class Outcome(NamedTuple):
    players: tuple[str, str]
    winner: int | None  # a seat, or None for a draw
    is_forfeit: bool = False

    def points(self, name: str) -> float:
        if self.winner is None:
            return 0.5
        return 1.0 if self.players[self.winner] == name else 0.0


class Standing(NamedTuple):
    rank: int  # those whom nothing tells apart share one
    name: str
    won: int
    drawn: int
    lost: int
    forfeits: int  # among the games lost

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2


def pairings(entrants: Sequence[Entrant]) -> list[Pairing[Entrant]]:
    """Each pair meets twice, once in each seat. Of an odd number, one rests in each round."""
    circle: list[Entrant | None] = [*entrants]
    if len(circle) % 2:
        circle.append(None)
    rounds, first_half = len(circle) - 1, []
    for number in range(1, rounds + 1):
        for index in range(len(circle) // 2):
            one, other = circle[index], circle[-1 - index]
            if one is not None and other is not None:
                first, second = (one, other) if number % 2 else (other, one)
                first_half.append(Pairing(number, first, second))
        circle.insert(1, circle.pop())  # all but the first move round by one
    return first_half + [Pairing(number + rounds, second, first) for number, first, second in first_half]


def standings(
    names: Sequence[str], outcomes: Sequence[Outcome], withdrawn: Collection[str] = ()
) -> list[Standing]:
    """The best first: by points, then by the games among those who are level, then by wins."""
    games = {name: [game for game in outcomes if name in game.players] for name in names}
    points = {name: sum(game.points(name) for game in games[name]) for name in names}

    def merit(name: str) -> tuple[bool, float, float, int]:
        among_equals = [game for game in games[name] if len({points[each] for each in game.players}) == 1]
        tiebreak = sum(game.points(name) for game in among_equals)
        wins = sum(game.points(name) == 1 for game in games[name])
        return name not in withdrawn, points[name], tiebreak, wins

    merits = {name: merit(name) for name in names}
    table = []
    for name in sorted(names, key=merits.__getitem__, reverse=True):
        rank = 1 + sum(other > merits[name] for other in merits.values())
        results = Counter(game.points(name) for game in games[name])
        forfeits = sum(game.is_forfeit and not game.points(name) for game in games[name])
        table.append(Standing(rank, name, results[1], results[0.5], results[0], forfeits))
    return table


def cross_table(title: str, ranked: Sequence[Standing], outcomes: Sequence[Outcome]) -> Table:
    """A row for each player, with their points against the player of each numbered row."""
    against: dict[tuple[str, str], float] = {}
    for game in outcomes:
        for name, opponent in (game.players, game.players[::-1]):
            against[name, opponent] = against.get((name, opponent), 0) + game.points(name)

    def cell(name: str, opponent: str) -> str:
        if name == opponent:
            return "x"
        return f"{against[name, opponent]:g}" if (name, opponent) in against else "."

    rows: list[list[Cell]] = [
        [number, each.name, f"{each.points:g}", *(cell(each.name, other.name) for other in ranked)]
        for number, each in enumerate(ranked, 1)
    ]
    return Table(title, ["#", "Name", "Points", *(str(row[0]) for row in rows)], rows)
