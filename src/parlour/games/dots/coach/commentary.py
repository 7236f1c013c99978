"""What a review says of each move: in words for its reader, and as data for a program."""

from typing import Any

from parlour.games.dots.coach import facts, reasons
from parlour.games.dots.coach.reasons import YOU, Names, fate, prospects
from parlour.games.dots.coach.review import Review
from parlour.games.dots.rules import DotsView, move_for


def names_at(view: DotsView, reader: str) -> Names:
    players = _players(view, reader)
    return Names(players[view.turn], players[1 - view.turn], better="the best")


def comments(game: Review, ply: int, reader: str, is_thinking: bool) -> list[str]:
    """Return what the move at a ply leads to, what it means for the game, and why. Some may be empty."""
    yet = " yet" if is_thinking else ""
    if ply == len(game.lines):
        return [_last_position(game, reader, yet)]
    names, reviewed = names_at(game.positions[ply], reader), game.move(ply)
    move = f"Move {reviewed.number}, by {names.mover}"
    if refusal := game.withheld.get(ply):
        return [f"{move}. {refusal}"]
    if reviewed.before is None or reviewed.after is None:
        return _about_an_unproved_move(game, ply, move, _players(game.positions[ply], reader), yet)
    if not reviewed.cost:
        is_first = ply == game.first_proved() and ply > 0
        return [
            f"{move}. It is a best move, and {fate(reviewed.after)}.",
            f"No earlier move is proved{yet}." if is_first else "",
        ]
    return [
        f"{move}: this line (x) {fate(reviewed.after)}; the best (+) {fate(reviewed.before)}.",
        _weight(game, ply, yet),
        reasons.reason(game.mistakes[ply], names),
    ]


def as_json(game: Review) -> dict[str, Any]:
    moves = []
    for ply, reviewed in enumerate(game.moves()):
        move, view = reviewed._asdict(), game.positions[ply]
        if reviewed.cost:
            mistake = game.mistakes[ply]
            names = Names(reviewed.player, view.players[1 - view.turn], reviewed.move, str(reviewed.best))
            move["why"] = reasons.reason(mistake, names) or reasons.margins(mistake, names)
            move["line"] = list(map(move_for, mistake.worse.sequel))
        elif reviewed.after is None and (chance := game.chance(ply + 1, view.turn)) is not None:
            move["estimate"] = round(chance, 2)
        moves.append(move)
    return {"moves": moves}


def _players(view: DotsView, reader: str) -> list[str]:
    return [YOU if player == reader else player for player in view.players]


def _weight(game: Review, ply: int, yet: str) -> str:
    """Say what a mistake meant for the game."""
    turning_point, first = game.turning_point(), game.first_proved()
    if turning_point is not None or game.withheld:
        return "This decided the game." if ply == turning_point else ""
    if not first:
        return "It changed the margin, but not who wins."
    return f"The game was decided before move {first + 1}, where nothing is proved{yet}."


def _about_an_unproved_move(game: Review, ply: int, move: str, players: list[str], yet: str) -> list[str]:
    before, after = game.chance(ply, 0), game.chance(ply + 1, 0)
    if before is None or after is None:
        return [f"{move}. Nothing is proved this early in the game{yet}."]
    outcome = f"and {prospects(after, players)} after it"
    if (margin := game.margin(ply + 1, game.positions[ply].turn)) is not None:
        outcome = f"and this line is proved: it {fate(margin)}"
    return [
        f"{move}. The position before it is not proved{yet}.",
        f"The engine's estimate is {prospects(before, players)} before it, {outcome}.",
        "This is the likely turning point." if ply == game.likely_turning_point() else "",
    ]


def _last_position(game: Review, reader: str, yet: str) -> str:
    ply, view = len(game.lines), game.positions[-1]
    if facts.is_over(view):
        return f"The end of the game: {view.scores[0]} to {view.scores[1]}."
    stopped = f"The game stopped here, with {names_at(view, reader).mover} to move."
    if refusal := game.withheld.get(ply):
        return f"{stopped} {refusal}"
    if (margin := game.margin(ply, view.turn)) is not None:
        return f"{stopped} The best line {fate(margin)}."
    if (chance := game.chance(ply, 0)) is not None:
        return f"{stopped} The engine's estimate is {prospects(chance, _players(view, reader))}."
    return f"{stopped} Nothing is proved{yet}."
