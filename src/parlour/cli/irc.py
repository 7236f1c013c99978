"""Run hangman as an IRC bot, with or without an irccd configuration file."""

import argparse

from parlour.cli.parser import Parser

_EPILOG = """\
examples:
  parlour irc --local                      try the bot at a prompt
  parlour irc irc.example.org '#games'     play there, over TLS
  parlour irc --config irccd.conf          take over from irccd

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
    parser.add_file("--words", help="one word a line, in place of the configured or bundled words")
    parser.add_file("--ca-file", help="trust these certificate authorities, not the system's")
    add("--rate", type=float, default=1, metavar="N", help="lines a second, after a burst of 4 (default: 1)")
    add("--check", action="store_true", help="check the settings and the words, then exit")
    add("--local", action="store_true", help="play at a prompt, with no server")


def run(args: argparse.Namespace) -> None:
    from parlour.irc.launch import Launch, launch

    launch(Launch(*(getattr(args, field) for field in Launch._fields)))
