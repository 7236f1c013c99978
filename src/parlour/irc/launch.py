"""The three things that `parlour irc` does."""

import asyncio
import logging
import os
from contextlib import closing

from platformdirs import user_data_path

from parlour.irc.archive import Archive
from parlour.irc.bot import Bot
from parlour.irc.config import Server
from parlour.irc.conversations import Conversations
from parlour.irc.local import converse
from parlour.irc.service import Service
from parlour.irc.settings import Options, read_config, read_settings
from parlour.irc.vocabulary import load_vocabularies

_LOG_LINE = "%(levelname)s %(message)s"


def check(options: Options) -> None:
    logging.basicConfig(level=logging.INFO, format=_LOG_LINE)
    settings = read_settings(options)
    advice = "" if settings.connection_settings else "; to connect, add a server block or give a HOST"
    print(f"OK: {settings.summary()}{advice}")


def play_here(options: Options) -> None:
    logging.basicConfig(level=logging.INFO, format=_LOG_LINE)
    config = read_config(options)
    words = load_vocabularies(config)
    logging.getLogger().setLevel(logging.WARNING)  # the player can see who starts and wins
    servers = config.servers or [Server("local")]
    converse([Bot(server, config, words, Conversations(server.name, Archive(None))) for server in servers])


def connect(options: Options) -> None:
    stamp = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "  # systemd's journal has its own
    logging.basicConfig(level=logging.INFO, format=stamp + _LOG_LINE)
    with closing(Archive(user_data_path("parlour") / "irc.sqlite")) as archive:
        asyncio.run(Service(options, archive).run())
