"""Today's challenge: the same game for everyone, and the first attempt counts."""

import argparse
from collections.abc import Container
from datetime import UTC, date, datetime, timedelta

from parlour.cli import unfinished
from parlour.cli.filing import file_waiting
from parlour.cli.parser import command_name
from parlour.cli.playing import Series, new_setup
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.rules import COMPUTER, Options
from parlour.core.text import plural
from parlour.games import NAMES, find_game
from parlour.store.journal import FINISHED, UNFINISHED, journals
from parlour.terminal.dialogs import tell
from parlour.terminal.menu import Entry, Menu

# Everything that the challenges depend on. A change here changes past and future days alike.
_OPTIONS: dict[str, Options] = {
    "hangman": {"mode": "normal"},
    "robots": {"rows": 21, "cols": 78},
    "dots": {"rows": 5, "cols": 5, "level": 2, "opening": 12},
    "worm": {"rows": 18, "cols": 38, "classic": False},
}
_FATES = {UNFINISHED: "It is still going on elsewhere", FINISHED: "Its score waits to be entered"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=command_name, choices=NAMES, help="go straight to this game")


def run(args: argparse.Namespace) -> None:
    with Sitting(args) as sitting:
        if args.game:
            _play(sitting, find_game(args.game))
        else:
            choose(sitting)


def choose(sitting: Sitting) -> None:
    games = [find_game(name) for name in NAMES]
    menu = Menu(
        sitting.terminal, f"The daily challenge of {_today()}: your first attempt counts", logo="DAILY"
    )
    while True:
        entries = []
        for number, game in enumerate(games, 1):
            days = _days(sitting, game)
            streak = f" · {plural(length, 'day')} running" if (length := streak_of(days, _today())) else ""
            entries.append(Entry(str(number), game.title, days.get(_today(), "not played yet") + streak))
        chosen = menu.choose(entries.copy)
        if chosen is None:
            return
        _play(sitting, games[chosen.place])


def streak_of(days: Container[str], today: str) -> int:
    """The days in a row up to today; or up to yesterday, since today's may yet be played."""
    day = date.fromisoformat(today) - timedelta(days=today not in days)
    length = 0
    while (day - timedelta(days=length)).isoformat() in days:
        length += 1
    return length


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def _days(sitting: Sitting, game: Game) -> dict[str, str]:
    file_waiting(sitting.home, sitting.warn)
    try:
        return sitting.home.scores().dailies(sitting.home.player, game)
    except ParlourError:  # play goes on without the store, and the end screen says what is wrong with it
        return {}


def _play(sitting: Sitting, game: Game) -> None:
    today, home, series = _today(), sitting.home, Series(sitting, game)
    for path in unfinished.waiting(sitting, f"{game.name}-{today}"):
        if journal := unfinished.claim(sitting, path):
            series.play_one(journal.match, journal)
            return
    options, players = dict(_OPTIONS[game.name]), (home.player, COMPUTER) if game.computer else ()
    options |= {"guard": True} if game.name == "robots" and home.settings.guard else {}
    if game.computer:
        from parlour.cli.dots import Plan, initials

        options["initials"] = initials(Plan().initial_at(home), "C")
    # No command line can hold a NUL, so --seed cannot rehearse the day.
    setup = new_setup(sitting, game, options, players=players)._replace(seed=f"daily\0{today}")
    days = _days(sitting, game)
    begun = journals(home.games, f"{game.name}-{today}-*")
    if today not in days and not begun:
        series.play_one(Match(game.rules, setup._replace(daily=today, unranked="it is the daily challenge")))
        return
    if today in days:
        sitting.parting = share_text(game, today, days[today], days)
    menu = Menu(sitting.terminal, f"You have had today's attempt at {game.name}")
    menu.footer = lambda: days.get(today) or _FATES.get(begun[0].suffix, "It could not be read")
    if menu.choose(lambda: [Entry("p", "Practise", "the same game again; it does not count")]):
        practice = setup._replace(unranked="only the first attempt at a daily challenge counts")
        while series.play_one(Match(game.rules, practice)):
            pass


def share_text(game: Game, day: str, summary: str, days: Container[str]) -> list[str]:
    return [
        f"Parlour daily {game.name}, {day}",
        summary,
        f"Streak: {plural(max(streak_of(days, day), 1), 'day')}",
    ]


def share(sitting: Sitting, game: Game, match: Match, show: bool) -> None:
    """Leave the text to paste into a chat, and perhaps show it now."""
    day, days = match.setup.daily, _days(sitting, game)
    sitting.parting = share_text(game, day, days.get(day) or game.summary(match), days)
    if show:
        tell(sitting.terminal, "\n".join(sitting.parting))
