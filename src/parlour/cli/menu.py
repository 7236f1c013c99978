"""Classic terminal games: hangman, robots, dots and the worm. With no command, a menu."""

import argparse
import signal

from parlour.cli import scores, unfinished
from parlour.cli.parser import command, parse
from parlour.cli.playing import Series
from parlour.cli.sitting import Sitting
from parlour.core.errors import ParlourError
from parlour.games import find_game
from parlour.terminal.dialogs import tell
from parlour.terminal.driver import Interrupted
from parlour.terminal.menu import Entry, Menu

# For each game: a line about it, and its variants with the arguments that give them.
_GAMES: dict[str, tuple[str, dict[str, list[str]]]] = {
    "hangman": ("guess words, build chains", {"normal": [], "hard": ["hard"], "easy": ["easy"]}),
    "robots": ("lure them into scrap heaps", {"": []}),
    "dots": ("close the boxes", {"": []}),
    "worm": ("eat numbers, not yourself", {"open edges": [], "classic": ["--classic"]}),
}
_OTHERS = [
    Entry("d", "Daily", "today's challenge, the same for everyone", gap=True),
    Entry("s", "Scores", "tables, charts and replays"),
    Entry("m", "Demos", "watch the machine players"),
]
_HALL = [
    Entry("w", "Watch", "someone who is playing now"),
    Entry("v", "Challenge", "a visitor to dots"),
]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each command has its own --help."


def run(args: argparse.Namespace) -> None:
    with Sitting(args) as sitting:
        _Title(sitting).run()


class _Title:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        # For each game, the chosen one first.
        self._variants = {name: list(variants) for name, (_, variants) in _GAMES.items()}

    def run(self) -> None:
        sitting, home = self._sitting, self._sitting.home
        welcome = f"Welcome, {home.player}" + (". Come with an SSH key to keep scores" if home.guest else "")
        menu = Menu(
            sitting.terminal, welcome if home.hall else "Classic terminal games", "PARLOUR", leave="quit"
        )
        if home.hall:
            from parlour.cli import watch

            menu.footer, menu.refresh = watch.who_is_playing(sitting)
        while chosen := menu.choose(self._entries):
            try:
                self._open(chosen.entry, chosen.change)
            except ParlourError as error:
                tell(sitting.terminal, f"Sorry, {error}")
            except Interrupted as interruption:
                # A visitor has no shell to come back from, so their ^C leaves the game and not the hall.
                if not home.hall or interruption.args[0] != signal.SIGINT:
                    raise
                sitting.show_presence()

    def _entries(self) -> list[Entry]:
        entries = [
            Entry(str(number), name.capitalize(), about, self._variants[name][0], gap=number == 1)
            for number, (name, (about, _)) in enumerate(_GAMES.items(), 1)
        ]
        if kept := next(unfinished.waiting(self._sitting), None):
            entries.insert(
                0, Entry("c", "Continue", f"your unfinished game of {kept.name.partition('-')[0]}")
            )
        return entries + _OTHERS + (_HALL if self._sitting.home.hall else [])

    def _open(self, entry: Entry, change: int) -> None:
        sitting, name = self._sitting, entry.label.lower()
        if change:
            variants = self._variants[name]
            self._variants[name] = variants[change:] + variants[:change]
        elif name in _GAMES:
            args = parse(name, _GAMES[name][1][entry.setting])
            args.bare = True
            command(name).play(sitting, args)
        elif name == "continue":
            kept = next(unfinished.waiting(sitting), None)
            if journal := kept and unfinished.claim(sitting, kept):
                Series(sitting, find_game(journal.match.setup.game)).resume(journal.match, journal)
        elif name == "scores":
            scores.browse(sitting)
        else:
            command({"demos": "demo"}.get(name, name)).choose(sitting)
