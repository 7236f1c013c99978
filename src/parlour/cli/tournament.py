"""Rank bots for dots, written in any language, by a round robin."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.cli.parser import Parser, seconds, seed_text, whole_number
from parlour.cli.running import complain, say
from parlour.core.errors import UsageError
from parlour.core.pages import Table
from parlour.core.text import plural, printable
from parlour.games.dots.choices import USUAL, read_choice

if TYPE_CHECKING:
    from parlour.bots.tournament import Result

_MOST_GAMES = 100_000  # in all
_MOST_JOBS = 128  # each has six pipes, and a process may usually have 1,024 files open
_STDERR_LINES, _LONGEST_LINE = 5, 200  # of a forfeit, under the table


def configure(parser: Parser) -> None:
    parser.usage = "%(prog)s dots [LENGTH WIDTH] ENTRY... [options]"
    parser.epilog = "This is no sandbox: every entry runs with all your rights."
    add = parser.add_argument
    add("game", choices=["dots"])
    entries = add(
        "words",
        nargs="+",
        metavar="ENTRY",
        help="NAME=COMMAND, NAME=py:MODULE:FUNCTION, NAME=level:N, or a folder of programs",
    )
    add("--games", metavar="N", type=whole_number(1, _MOST_GAMES), default=4, help="for each pair (4)")
    add("--seconds", metavar="S", type=seconds, default=1.0, help="for each move (1)")
    add("--startup", metavar="S", type=seconds, default=3.0, help="more for a program's first move (3)")
    add("--seed", metavar="S", type=seed_text, default="1", help="picks the openings (1)")
    add("--jobs", metavar="N", type=whole_number(1, _MOST_JOBS), default=1, help="games to play at once (1)")
    records = add("--records", metavar="DIR", help="write each game's record, and each forfeit's cause, here")
    add("--json", action="store_true", help="print one line of JSON")
    parser.files += [entries, records]


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from parlour.bots.entries import read_entries
    from parlour.bots.program import TimeLimit
    from parlour.bots.tournament import Tournament, play_all, report

    size = list(takewhile(str.isdigit, args.words[:2]))
    if len(size) == 1:
        raise UsageError("give both LENGTH and WIDTH, such as `5 5`, or neither")
    rows, cols = USUAL["rows"], USUAL["cols"]
    if size:
        rows, cols = int(read_choice("rows", size[0])), int(read_choice("cols", size[1]))
    entries = read_entries(args.words[len(size) :], complain)
    total = args.games * comb(len(entries), 2)
    if total > _MOST_GAMES:
        raise UsageError(f"that would be {total:,} games, and the limit is {_MOST_GAMES:,}")
    folder = None if args.records is None else Path(args.records).expanduser()
    limit = TimeLimit(args.seconds, args.startup)
    tournament = Tournament(entries, rows, cols, args.games, limit, args.seed, folder)

    # In a pipe, which can show no bar, every game gets a line.
    with tqdm(total=total, unit="game", leave=False, disable=None) as bar:

        def show(result: "Result") -> None:
            bar.update()
            if bar.disable or result.forfeit:
                bar.write(printable(_progress_line(result, total)), sys.stderr)

        results = play_all(tournament, args.jobs, show)
    if args.json:
        print(json.dumps(report(tournament, results)))
    else:
        title = f"Dots {rows}x{cols}: {plural(args.games, 'game')} for each pair, {args.seconds:g} s a move"
        say([_table(title, [entry.name for entry in entries], results), *_forfeits(results)])


def _progress_line(result: "Result", total: int) -> str:
    first, second = result.outcome.players
    how = result.forfeit.cause if result.forfeit else "{}:{}".format(*result.scores)
    return f"Game {result.fixture.number} of {total}, {first} against {second}: {how}"


def _table(title: str, names: list[str], results: Sequence["Result"]) -> Table:
    """The cross-table, with each entry's rating and record after its points."""
    from parlour.bots.tournament import ratings
    from parlour.core.round_robin import cross_table, standings

    outcomes = [result.outcome for result in results]
    ranked, rated = standings(names, outcomes), ratings(results)
    table = cross_table(title, ranked, outcomes)
    at = table.heading.index("Points") + 1
    rows = []
    for row, each in zip(table.rows, ranked, strict=True):
        rating = "{:.0f} +-{:.0f}".format(*rated[each.name])
        rows.append([*row[:at], rating, f"{each.won}-{each.drawn}-{each.lost}", each.forfeits, *row[at:]])
    heading = [*table.heading[:at], "Rating", "W-D-L", "Forfeits", *table.heading[at:]]
    return table._replace(heading=heading, rows=rows)


def _forfeits(results: Sequence["Result"]) -> Iterator[str]:
    """Tell of each entry's first forfeit, with the end of what it wrote to standard error."""
    told = set()
    for fixture, _, forfeit in results:
        if forfeit and forfeit.name not in told:
            told.add(forfeit.name)
            yield ""
            yield f"In game {fixture.number}, {forfeit.cause}"
            last_lines = forfeit.stderr.splitlines()[-_STDERR_LINES:]
            yield from (f"    {line[:_LONGEST_LINE].expandtabs()}" for line in last_lines)
