"""Games of one kind, new or continued, for as long as the player asks for another.

Records and the store are imported where they are used, since the first frame needs neither.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from parlour.app.play.request import Request, require_room
from parlour.app.play.runner import Finished, play_to_the_end
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.game import GameSpec
from parlour.core.match import Match
from parlour.core.pages import BACK
from parlour.core.rules import COMPUTER

if TYPE_CHECKING:
    from parlour.store.journal import Journal


def play(visit: Visit, request: Request) -> None:
    check_record_file(visit, request)
    plan = request.plan(visit)
    if plan.note:
        visit.warn(plan.note)
    match = request.match(visit, plan)
    require_room(visit, request.game, match)
    if plan.splash and visit.decide(plan.splash) == BACK:
        return
    if wants_another(visit, play_to_the_end(visit, request, match, note=plan.note), endless=plan.endless):
        _play_on(visit, request.next())


def resume(visit: Visit, game: GameSpec, journal: "Journal") -> None:
    """Go on with an unfinished game, and then with others like it."""
    request = Request(game, game.choices(journal.match.setup))
    if play_one(visit, request, journal.match, journal):
        _play_on(visit, request)


def restore(visit: Visit, request: Request, name: str) -> None:
    """Go on with a game from a saved file, and then with others like it."""
    from parlour.store.saves import read_record

    game = request.game
    saved = read_record(visit.profile.locate(name))
    match = saved.match
    if saved.game is not game:
        raise ParlourError(f"{name} is a game of {saved.game.name}, not of {game.name}")
    if COMPUTER not in match.setup.players:
        raise ParlourError(f"{name} is a game between two people, which cannot be continued")
    if match.status().ending:
        raise ParlourError(f"{name} is a finished game; `parlour replay` shows it")
    check_record_file(visit, request)
    require_room(visit, game, match)
    note = ""
    if saved.torn:
        note = "The save is damaged: this is as far as it goes"
        visit.warn(f"The save is damaged: it is cut short in line {saved.lines + 1}.")
    match.setup = match.setup._replace(daily="")  # a copy of a daily challenge is not the first attempt
    request = request._replace(choices=game.choices(match.setup))
    if play_one(visit, request, match, note=note):
        _play_on(visit, request)


def _play_on(visit: Visit, request: Request) -> None:
    """Play new games until no more are wanted, each planned for the room that there is then."""
    while True:
        plan = request.plan(visit)
        finished = play_to_the_end(visit, request, request.match(visit, plan))
        if not wants_another(visit, finished, endless=plan.endless):
            return
        request = request.next()


def play_one(
    visit: Visit, request: Request, match: Match, journal: "Journal | None" = None, note: str = ""
) -> bool:
    """Play a game to its usual end screen, and say whether another is wanted."""
    return wants_another(visit, play_to_the_end(visit, request, match, journal, note))


def wants_another(
    visit: Visit,
    finished: Finished,
    again: str = "play again",
    remarks: Sequence[str] = (),
    endless: bool = False,
) -> bool:
    """Show a game's end screen, and say whether another game is wanted.

    `again` is what the screen calls that, or nothing if it is not on offer. `remarks` are more lines for it.
    In an `endless` series the next game comes unasked.
    """
    from parlour.app.play.ending import show_ending

    wish = show_ending(visit, finished, again, remarks, endless)
    if isinstance(wish, Request):
        play(visit, wish)
        return False
    return wish


def check_record_file(visit: Visit, request: Request) -> None:
    if request.record_to is not None:
        from parlour.store.saves import check_writable

        check_writable(visit.profile.locate(request.record_to))
