"""Recorded games: finding one, checking it and showing it."""

from parlour.app.results.dailies import check_no_spoiler
from parlour.app.visit import Visit
from parlour.core import record
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.playback import Playback
from parlour.games import find_game
from parlour.store.profile import Profile
from parlour.store.results import enter_waiting
from parlour.store.saves import read_record
from parlour.store.trouble import Warn


def kept_game(profile: Profile, number: int) -> record.Record:
    """A game from the public store, if this person may see it."""
    found = record.load(profile.public_scores().record(number), find_game)
    check_no_spoiler(profile, found.game, found.match.setup)
    return found


def own_game(profile: Profile, number: int) -> record.Record:
    """One of this person's own games, by its number in their own store."""
    return record.load(profile.scores().record(number), find_game)


def find_record(
    profile: Profile, name: str | None, number: int | None, of_game: str, warn: Warn
) -> record.Record:
    """The record in a file, or the one with a number, or else the player's last: of any game, or of one."""
    if name is not None:
        return read_record(profile.locate(name))
    enter_waiting(profile, warn)
    store = profile.scores()
    if number is None:
        numbers = [past.number for past in store.history(profile.player) if of_game in ("", past.game)]
        if not numbers:
            raise ParlourError(f"you have no finished game{f' of {of_game}' if of_game else ''} yet")
        number = numbers[0]
    return record.load(store.record(number), find_game)


def replay(visit: Visit, game: GameSpec, match: Match) -> None:
    visit.run(Playback(game, match, visit.screen(game, match.setup.options), visit.front.now()))


def replay_by_number(visit: Visit, number: str) -> None:
    found = kept_game(visit.profile, int(number))
    replay(visit, found.game, found.match)


def verification_report(found: record.Record, name: str) -> list[str]:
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
