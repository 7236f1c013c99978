"""Recorded games: finding one, checking it and showing it."""

from parlour.app.visit import Visit
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.playback import Playback
from parlour.games import find_game
from parlour.store.profile import Profile
from parlour.store.results import Warn, enter_waiting
from parlour.store.saves import read_record


def kept_game(profile: Profile, number: int) -> record.Record:
    return record.load(profile.scores().record(number), find_game)


def find_record(profile: Profile, name: str | None, warn: Warn) -> record.Record:
    """That of a file, or else the player's last game."""
    if name is not None:
        return read_record(profile.locate(name))
    enter_waiting(profile, warn)
    number = profile.scores().last_game(profile.player)
    if number is None:
        raise ParlourError("you have no finished game to replay yet")
    return kept_game(profile, number)


def replay(visit: Visit, found: record.Record) -> None:
    visit.run(Playback(found.game, found.match, visit.front.now()))


def verdict(found: record.Record, name: str) -> list[str]:
    """What `parlour verify` says of a record whose moves the rules have accepted."""
    setup, status = found.match.setup, found.match.status()
    scores = ", ".join(f"{score} ({player})" for player, score in status.scores.items())
    if not found.has_result:
        raise ParlourError(
            f"{name}: line {found.lines + 1}: the record stops before its result; "
            f"so far it is a legal game of {setup.game} with the score {scores}"
        )
    lines = [
        f"game: {setup.game}",
        f"score: {scores}",
        f"ending: {status.ending}",
        f"moves: {len(found.match.moves)}",
        f"assisted: {'yes' if status.assisted else 'no'}",
    ]
    if setup.unranked:
        lines.append(f"unranked: {setup.unranked[:100]}")
    return lines
