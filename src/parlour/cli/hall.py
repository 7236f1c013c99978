"""Run a hall: see who is on, remove a visitor or a score, manage names, make a backup."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from parlour.cli import parser as parsing
from parlour.cli.parser import Parser
from parlour.cli.running import complain, say
from parlour.core.errors import UsageError
from parlour.core.pages import Table
from parlour.core.text import whole_number

if TYPE_CHECKING:
    from parlour.hall.moderation import Operator

_Facts = list[dict[str, Any]]

_FOLDER = "the hall's folder, as `parlour serve` was given it"
_LARGEST_NUMBER = 10**18
# Each command's arguments and what it does.
_COMMANDS = {
    "who": ((), "list who is in the hall, what they are doing, since when and from where"),
    "members": ((), "list the names and the guests that are kept, and when each was last here"),
    "say": ((), "show a message to everyone in the hall"),
    "kick": (("NAME",), "show a visitor out; their game is kept, and they may come back"),
    "ban": (("NAME",), "keep out a name and its devices, at once; NAME may instead be an address"),
    "unban": (("NAME",), "lift a ban"),
    "bans": ((), "list the bans"),
    "rename": (("OLD", "NEW"), "give a name's devices, scores and games to a new name"),
    "add-key": (("NAME",), "give a name the keys in a file, whether or not the name is new"),
    "add-bot": (("NAME",), "make a bot and print its token, or give a bot a new token"),
    "release": (("NAME",), "let the next key take a name, with its scores and games"),
    "games": (("NAME",), "list a name's games, with their numbers"),
    "strike": ((), "remove a game, or all of a name's; the next best move up"),
    "tournaments": ((), "list the tournaments that are open, in play or lately finished"),
    "cancel": ((), "cancel a tournament; its games in play become void"),
    "lists": ((), "list the word lists, with their codes and owners"),
    "report": (("CODE",), "show a word list's results: each pupil, and the hardest words"),
    "delete-list": (("CODE",), "delete a word list, with its results"),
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
    for name in ("who", "members", "bans", "games", "tournaments", "lists"):
        commands[name].add_argument("--json", action="store_true", help="print one line of JSON")
    commands["report"].add_argument("--csv", action="store_true", help="print it for a spreadsheet")
    commands["say"].add_argument("text", nargs="+", metavar="TEXT")
    commands["ban"].add_argument(
        "--address",
        nargs="?",
        const="",
        help="also this address or network; with none, the address that they are on from now",
    )
    commands["cancel"].add_argument("number", metavar="NUMBER", type=parsing.whole_number(1, _LARGEST_NUMBER))
    commands["add-key"].add_file("file", help="an authorized_keys or a .pub file")
    commands["strike"].add_argument(
        "what", metavar="NUMBER|NAME", help="a game's number, as `parlour hall games` lists it, or a name"
    )


def run(args: argparse.Namespace) -> None:
    from parlour.hall.moderation import Operator

    operator = Operator(args.folder)
    # Each of these gives a list of facts, and has a way to put them into words.
    listings: dict[str, tuple[Callable[[], _Facts], Callable[[_Facts], list[str | Table]]]] = {
        "who": (operator.who, _visitors_in_words),
        "members": (operator.members, _members_in_words),
        "bans": (operator.bans, _bans_in_words),
        "tournaments": (operator.tournaments, _tournaments_in_words),
        "games": (lambda: operator.games(args.name), lambda games: _games_in_words(games, args.name)),
        "lists": (operator.lists, _lists_in_words),
    }
    if args.order == "report":
        _print_report(operator, args)
        return
    if args.order not in listings:
        print(_run_order(operator, args))
        return
    list_facts, in_words = listings[args.order]
    if args.json:
        print(json.dumps(list_facts()))
    else:
        say(in_words(list_facts()))


def _run_order(operator: "Operator", args: argparse.Namespace) -> str:
    orders: dict[str, Callable[[], str]] = {
        "say": lambda: operator.say(" ".join(args.text)),
        "kick": lambda: operator.kick(args.name),
        "ban": lambda: operator.ban(args.name, args.address),
        "unban": lambda: operator.unban(args.name),
        "rename": lambda: operator.rename(args.old, args.new),
        "add-key": lambda: operator.add_key(args.name, args.file),
        "add-bot": lambda: _add_bot(operator, args.name),
        "release": lambda: operator.release(args.name),
        "strike": lambda: _strike(operator, args.what),
        "cancel": lambda: operator.cancel(args.number),
        "delete-list": lambda: operator.delete_list(args.code),
        "backup": lambda: operator.backup(args.dir),
    }
    return orders[args.order]()


def _add_bot(operator: "Operator", name: str) -> str:
    token, words = operator.add_bot(name)
    complain(f"{words} Its token is shown only now.")  # standard output has the token alone, for a script
    return token


def _strike(operator: "Operator", what: str) -> str:
    if not what.isdigit():
        return operator.strike_player(what)
    try:
        return operator.strike_game(whole_number(what, 1, _LARGEST_NUMBER))
    except ValueError as error:
        raise UsageError(str(error)) from None


def _print_report(operator: "Operator", args: argparse.Namespace) -> None:
    report = operator.report(args.code)
    if args.csv:
        sys.stdout.buffer.write(report.as_csv())
    else:
        say([f"{report.word_list.title}: {report.summary()}", *report.tables()])


def _lists_in_words(lists: _Facts) -> list[str | Table]:
    heading = ("Code", "Title", "Owner", "Words", "Pupils", "State")
    rows = [
        (
            *(each[fact] for fact in ("code", "title", "owner", "words", "pupils")),
            "open" if each["open"] else "closed",
        )
        for each in lists
    ]
    return [Table("Word lists", heading, rows) if rows else "The hall has no word lists."]


def _visitors_in_words(visitors: _Facts) -> list[str | Table]:
    rows = [
        (each["name"], each["doing"], _minute(each["since"]), f"{each['address']} by {each['door']}")
        for each in visitors
    ]
    return [
        Table("In the hall", ("Name", "Doing", "Since", "From"), rows) if rows else "Nobody is in the hall."
    ]


def _members_in_words(members: _Facts) -> list[str | Table]:
    rows = [(each["name"], each["kind"], _minute(each["last_seen"])) for each in members]
    return [Table("Members", ("Name", "Kind", "Last seen"), rows) if rows else "The hall has no members yet."]


def _bans_in_words(bans: _Facts) -> list[str | Table]:
    from parlour.hall.moderation import describe_ban

    return [describe_ban(**ban) for ban in bans] or ["Nobody is banned."]


def _games_in_words(games: _Facts, name: str) -> list[str | Table]:
    lines: list[str | Table] = [
        f"{each['number']:>7}  {_minute(each['finished'])}  {each['game']}: {each['summary']}"
        for each in games
    ]
    return lines or [f"{name} has no games."]


def _tournaments_in_words(tournaments: _Facts) -> list[str | Table]:
    heading = ("Number", "Title", "Owner", "State", "Starts", "Entrants")
    rows = [
        (
            each["number"],
            each["title"],
            each["owner"],
            each["state"],
            _minute(each["starts"]),
            len(each["entrants"]),
        )
        for each in tournaments
    ]
    return [Table("Tournaments", heading, rows) if rows else "There are no tournaments."]


def _minute(iso_time: str) -> str:
    return iso_time[: len("2000-01-01T00:00")].replace("T", " ")
