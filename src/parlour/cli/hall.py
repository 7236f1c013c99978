"""Run a hall: see who is on, remove a visitor or a score, manage names, make a backup."""

import argparse
import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from parlour.cli.parser import Parser
from parlour.cli.running import say
from parlour.core.errors import UsageError
from parlour.core.pages import Table
from parlour.core.text import whole_number

if TYPE_CHECKING:
    from parlour.hall.moderation import Operator

_FOLDER = "the hall's folder, as `parlour serve` was given it"
_LARGEST_NUMBER = 10**18
# Each command's arguments and what it does.
_COMMANDS = {
    "who": ((), "list who is in the hall, what they are doing, since when and from where"),
    "say": ((), "show a message to everyone in the hall"),
    "kick": (("NAME",), "show a visitor out; their game is kept, and they may come back"),
    "ban": (("NAME",), "keep out a name and its devices, at once; NAME may instead be an address"),
    "unban": (("NAME",), "lift a ban"),
    "bans": ((), "list the bans"),
    "rename": (("OLD", "NEW"), "give a name's devices, scores and games to a new name"),
    "add-key": (("NAME",), "give a name the keys in a file, whether or not the name is new"),
    "release": (("NAME",), "let the next key take a name, with its scores and games"),
    "games": (("NAME",), "list a name's games, with their numbers"),
    "strike": ((), "remove a game, or all of a name's; the next best move up"),
    "backup": (("DIR",), "copy all that is worth keeping to a new folder"),
}


def configure(parser: Parser) -> None:
    parser.add_argument("--folder", metavar="DIR", help=_FOLDER)
    parser.expect_commands(dest="order", metavar="COMMAND", title="commands", required=True)
    for name, (arguments, about) in _COMMANDS.items():
        command = parser.add_command(name, about)
        command.description = f"{about[0].upper()}{about[1:]}."
        # With a default of its own, this would undo a --folder that came before the command.
        command.add_argument("--folder", metavar="DIR", default=argparse.SUPPRESS, help=_FOLDER)
        for argument in arguments:
            command.add_argument(argument.lower(), metavar=argument)
    commands = parser.commands
    commands["who"].add_argument("--json", action="store_true", help="print one line of JSON")
    commands["say"].add_argument("text", nargs="+", metavar="TEXT")
    commands["ban"].add_argument(
        "--address",
        nargs="?",
        const="",
        help="also this address or network; with none, the address that they are on from now",
    )
    commands["add-key"].add_file("file", help="an authorized_keys or a .pub file")
    commands["strike"].add_argument(
        "what", metavar="NUMBER|NAME", help="a game's number, as `parlour hall games` lists it, or a name"
    )


def run(args: argparse.Namespace) -> None:
    from parlour.hall.moderation import Operator

    operator = Operator(args.folder)
    if args.order != "who":
        print(_run_order(operator, args))
    elif args.json:
        print(json.dumps(operator.who()))
    else:
        say([_table(operator.who())])


def _run_order(operator: "Operator", args: argparse.Namespace) -> str:
    orders: dict[str, Callable[[], str]] = {
        "say": lambda: operator.say(" ".join(args.text)),
        "kick": lambda: operator.kick(args.name),
        "ban": lambda: operator.ban(args.name, args.address),
        "unban": lambda: operator.unban(args.name),
        "bans": operator.bans,
        "rename": lambda: operator.rename(args.old, args.new),
        "add-key": lambda: operator.add_key(args.name, args.file),
        "release": lambda: operator.release(args.name),
        "games": lambda: operator.games(args.name),
        "strike": lambda: _strike(operator, args.what),
        "backup": lambda: operator.backup(args.dir),
    }
    return orders[args.order]()


def _strike(operator: "Operator", what: str) -> str:
    if not what.isdigit():
        return operator.strike_player(what)
    try:
        return operator.strike_game(whole_number(what, 1, _LARGEST_NUMBER))
    except ValueError as error:
        raise UsageError(str(error)) from None


def _table(visitors: list[dict[str, str]]) -> Table | str:
    if not visitors:
        return "Nobody is in the hall."
    rows = []
    for visitor in visitors:
        since = visitor["since"][: len("2000-01-01T00:00")].replace("T", " ")
        rows.append((visitor["name"], visitor["doing"], since, f"{visitor['address']} by {visitor['door']}"))
    return Table("In the hall", ("Name", "Doing", "Since", "From"), rows)
