"""Run hangman as an IRC bot, with or without an irccd configuration file."""

import argparse
import math
import re
from typing import TYPE_CHECKING

from parlour.cli.games.hangman import add_columns, language
from parlour.cli.parser import Parser
from parlour.core.errors import UsageError

if TYPE_CHECKING:
    from parlour.irc.config import Server

_EPILOG = """\
examples:
  parlour irc --local                      try the bot at a prompt
  parlour irc irc.example.org '#games'     play there, over TLS
  parlour irc --config irccd.conf          take over from irccd

SIGHUP makes a running bot read its files again.

environment:
  PARLOUR_SASL_PASSWORD   log in with SASL
  PARLOUR_SASL_ACCOUNT    the account, if it is not the nick
  With several servers, add the block's name: PARLOUR_SASL_PASSWORD_HOME."""


def configure(parser: Parser) -> None:
    parser.epilog, parser.formatter_class = _EPILOG, argparse.RawDescriptionHelpFormatter
    add = parser.add_argument
    add("host", nargs="?", metavar="HOST[:PORT]", help="the server, in place of any in the file")
    add("channels", nargs="*", metavar="CHANNEL", help="'#name' or 'key@#name', in quotes")
    add("--nick", help="the bot's nick on HOST (default: hangman)")
    add("--no-tls", action="store_true", help="connect to HOST without encryption")
    parser.add_file("--config", help="an irccd 4 configuration file")
    parser.add_file("--words", help="a word file, in place of the configured or bundled words")
    about = "the words' language, such as fr: it says which accents matter"
    add("--language", metavar="CODE", type=language, help=about)
    add_columns(parser)
    parser.add_file("--ca-file", help="trust these certificate authorities, not the system's")
    add("--rate", type=float, default=1, metavar="N", help="lines a second, after a burst of 4 (default: 1)")
    add("--check", action="store_true", help="check the settings and the words, then exit")
    add("--local", action="store_true", help="play at a prompt, with no server")


def run(args: argparse.Namespace) -> None:
    # The parser of every command is built for the help and the completions, which need none of this.
    from parlour.irc import launch
    from parlour.irc.settings import Options

    _check(args)
    options = Options(
        server=_server(args) if args.host else None,
        config_file=args.config,
        word_file=args.words,
        language=args.language or "",
        word_column=args.word_column or "",
        clue_column=args.clue_column or "",
        ca_file=args.ca_file,
        rate=args.rate,
    )
    if args.check:
        launch.check(options)
    elif args.local:
        launch.play_here(options)
    else:
        launch.connect(options)


def _check(args: argparse.Namespace) -> None:
    if not (args.host or args.config or args.local or args.check):
        raise UsageError("give a HOST and a '#channel', or --config FILE, or --local to try the bot here")
    if args.host and not args.channels:
        raise UsageError("give a '#channel' after the host, in quotes: a shell takes # for a comment")
    if args.check and args.local:
        raise UsageError("choose --check or --local, not both")
    if not args.host and (args.nick or args.no_tls):
        raise UsageError("--nick and --no-tls go with HOST; a configuration file has ident and ssl")
    if not 0 < args.rate < math.inf:
        raise UsageError("--rate must be a number above 0")


def _server(args: argparse.Namespace) -> "Server":
    from parlour.irc.config import Server, parse_channel, parse_hostname, parse_nick, parse_port

    # An IPv6 address has colons of its own, so it takes brackets before a port.
    match = re.fullmatch(r"\[(.*)\](?::(.*))?", args.host) or re.fullmatch(r"([^:]*):([^:]*)", args.host)
    host, port = match.groups() if match else (args.host, None)
    try:
        server = Server(host.lower(), parse_hostname(host), tls=not args.no_tls)
        if port is not None:
            server.port = parse_port(port)
        server.nick = parse_nick(args.nick or server.nick)
        server.channels.update(map(parse_channel, args.channels))
    except ValueError as error:
        raise UsageError(str(error)) from None
    return server
