"""All that the operator has set: on the command line, in files and in the environment."""

import logging
import os
import re
import ssl
from typing import NamedTuple

from parlour.core.errors import ParlourError
from parlour.core.text import plural, printable
from parlour.irc import templates
from parlour.irc.config import Config, Server, load_config
from parlour.irc.connection import ConnectionSettings
from parlour.irc.vocabulary import Vocabularies, load_vocabularies

_HELPFUL_TURN = 60  # seconds; the helpful `wrong-player` reply says "a minute"

_log = logging.getLogger(__name__)


class Options(NamedTuple):
    """The settings from the command line. Each outranks the configuration file."""

    server: Server | None = None
    config_file: str | None = None
    word_file: str | None = None
    language: str = ""
    word_column: str = ""
    clue_column: str = ""
    ca_file: str | None = None
    rate: float = 1


class IrcSettings(NamedTuple):
    config: Config
    words: Vocabularies
    connection_settings: dict[str, ConnectionSettings]  # by the server's name

    def summary(self) -> str:
        servers = self.config.servers
        source = self.config.word_file or "the bundled list"
        parts = [
            plural(len(servers), "server"),
            plural(sum(len(server.channels) for server in servers), "channel"),
            plural(len(self.config.rules), "rule"),
            f"{plural(len(self.words.usual.words), 'word')} from {source}",
        ]
        for channel, vocabulary in self.words.own.items():
            parts.append(f"{plural(len(vocabulary.words), 'word')} for {channel}")
        return printable(", ".join(parts))


def read_config(options: Options) -> Config:
    if options.config_file:
        config = load_config(options.config_file)
    else:
        config = Config(turn_timeout=_HELPFUL_TURN, templates=templates.HELPFUL)
    if options.server:
        config.servers = [options.server]
    config.word_file = options.word_file or config.word_file
    config.language = options.language or config.language
    config.word_column, config.clue_column = options.word_column, options.clue_column
    return config


def read_settings(options: Options) -> IrcSettings:
    """Read the configuration, the words and the logins. Raises ParlourError unless all are sound."""
    config = read_config(options)
    words = load_vocabularies(config)
    alone = len(config.servers) == 1
    return IrcSettings(
        config,
        words,
        {server.name: _connection_settings(server, options, alone) for server in config.servers},
    )


def _connection_settings(server: Server, options: Options, alone: bool) -> ConnectionSettings:
    account, password = _sasl("ACCOUNT", server, alone), _sasl("PASSWORD", server, alone)
    if account and not password:
        raise ParlourError("there is a SASL account but no password: set PARLOUR_SASL_PASSWORD too")
    if password and not server.tls:
        _log.warning("%s: without TLS, the SASL password is sent in the clear", printable(server.name))
    return ConnectionSettings(
        tls=_tls(options.ca_file) if server.tls else None,
        ca_file=options.ca_file,
        rate=options.rate,
        account=account or server.nick,
        password=password,
    )


def _tls(ca_file: str | None) -> ssl.SSLContext:
    if not ca_file:
        return ssl.create_default_context()
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except ssl.SSLError as error:
        raise ParlourError(f"cannot read {printable(ca_file)}: it holds no PEM certificate") from error
    except OSError as error:
        raise ParlourError(f"cannot read {printable(ca_file)}: {error.strerror}") from error
    # From 3.13 on, Python also wants extensions that a home-made authority seldom has. The operator has
    # vouched for this one. The signatures, the dates and the server's name are checked all the same.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _sasl(what: str, server: Server, alone: bool) -> str:
    general = f"PARLOUR_SASL_{what}"
    particular = f"{general}_{re.sub('[^A-Z0-9]', '_', server.name.upper())}"
    if os.environ.get(general) and not alone:  # one network's password must not go to another
        raise ParlourError(f"with several servers, say which one {general} is for, as in {particular}")
    return os.environ.get(particular) or os.environ.get(general, "")
