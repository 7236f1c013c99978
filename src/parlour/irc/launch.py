"""From what the command line asks for to a running bot."""

import asyncio
import io
import logging
import math
import os
import re
import ssl
import sys
from contextlib import closing
from typing import NamedTuple

from platformdirs import user_data_path

from parlour.core.errors import ParlourError, UsageError
from parlour.core.text import plural, printable
from parlour.irc.archive import Archive
from parlour.irc.bot import Bot
from parlour.irc.config import (
    Config,
    Server,
    load_config,
    parse_channel,
    parse_hostname,
    parse_nick,
    parse_port,
)
from parlour.irc.connection import Link
from parlour.irc.local import converse
from parlour.irc.service import serve
from parlour.irc.words import load_words


class Launch(NamedTuple):
    """The options of `parlour irc`."""

    host: str
    channels: list[str]
    nick: str | None
    no_tls: bool
    config: str
    words: str | None
    ca_file: str
    rate: float
    check: bool
    local: bool


def launch(args: Launch) -> None:
    if not (args.host or args.config or args.local or args.check):
        raise UsageError("give a HOST and a '#channel', or --config FILE, or --local to try the bot here")
    if args.check and args.local:
        raise UsageError("choose --check or --local, not both")
    if not args.host and (args.nick or args.no_tls):
        raise UsageError("--nick and --no-tls go with HOST; a configuration file has ident and ssl")
    if not 0 < args.rate < math.inf:
        raise UsageError("--rate must be a number above 0")
    stamp = "" if args.check or args.local or "JOURNAL_STREAM" in os.environ else "%(asctime)s "
    logging.basicConfig(level=logging.INFO, format=f"{stamp}%(levelname)s %(message)s")

    config = load_config(args.config) if args.config else Config()
    if args.host:
        config.servers = [_server(args)]
    config.word_file = args.words or config.word_file
    words = load_words(config.word_file)
    if args.local:
        _play_here(config, words)
        return
    links = [_link(server, args, alone=len(config.servers) == 1) for server in config.servers]
    summary = _summary(config, words)
    if args.check:
        print(f"OK: {summary}" + ("" if links else "; to connect, add a server block or give a HOST"))
    elif not links:
        raise ParlourError(f"{printable(args.config)} has no server block: add one, or give a HOST")
    else:
        logging.info("%s", summary)
        _serve(config, words, links)


def _server(args: Launch) -> Server:
    if not args.channels:
        raise UsageError("give a '#channel' after the host, in quotes: a shell takes # for a comment")
    # An IPv6 address has colons of its own, so it takes brackets before a port.
    match = re.fullmatch(r"\[(.*)\](?::(.*))?", args.host) or re.fullmatch(r"([^:]*):([^:]*)", args.host)
    host, port = match.groups() if match else (args.host, None)
    try:
        server = Server(host.lower(), parse_hostname(host), tls=not args.no_tls)
        server.port = 0 if port is None else parse_port(port)
        server.nick = parse_nick(args.nick or server.nick)
        server.channels.update(map(parse_channel, args.channels))
    except ValueError as error:
        raise UsageError(str(error)) from None
    return server


def _link(server: Server, args: Launch, alone: bool) -> Link:
    link = Link(rate=args.rate)
    if server.tls:
        try:
            link.tls = ssl.create_default_context(cafile=args.ca_file)
        except OSError as error:
            cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise ParlourError(f"cannot read {printable(args.ca_file)}: {cause}") from error
    link.account = _sasl("ACCOUNT", server, alone)
    link.password = _sasl("PASSWORD", server, alone)
    if link.account and not link.password:
        raise ParlourError("there is a SASL account but no password: set PARLOUR_SASL_PASSWORD too")
    if link.password and not server.tls:
        logging.warning("%s: without TLS, the SASL password is sent in the clear", printable(server.name))
    link.account = link.account or server.nick
    return link


def _sasl(what: str, server: Server, alone: bool) -> str:
    general = f"PARLOUR_SASL_{what}"
    particular = f"{general}_{re.sub('[^A-Z0-9]', '_', server.name.upper())}"
    if os.environ.get(general) and not alone:  # one network's password must not go to another
        raise ParlourError(f"with several servers, say which one {general} is for, as in {particular}")
    return os.environ.get(particular) or os.environ.get(general, "")


def _summary(config: Config, words: list[str]) -> str:
    channels = sum(len(server.channels) for server in config.servers)
    return printable(
        f"{plural(len(config.servers), 'server')}, {plural(channels, 'channel')}, "
        f"{plural(len(config.rules), 'rule')}, "
        f"{plural(len(words), 'word')} from {config.word_file or 'the bundled list'}"
    )


def _play_here(config: Config, words: list[str]) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    converse([Bot(server, config, words, Archive(None)) for server in config.servers or [Server("local")]])


def _serve(config: Config, words: list[str], links: list[Link]) -> None:
    with closing(Archive(user_data_path("parlour") / "irc.sqlite")) as archive:
        bots = [Bot(server, config, words, archive) for server in config.servers]
        asyncio.run(serve(list(zip(bots, links, strict=True))))
