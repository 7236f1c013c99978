"""What an irccd 4 configuration file says about servers, hangman and rules."""

import logging
import math
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.files import read_text
from parlour.games.hangman.words.languages import language_code
from parlour.irc import templates
from parlour.irc.syntax import ConfigEntry, Mistake, parse

PLUGIN = "hangman"
NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}-]{1,50}")
CHANNEL = re.compile(r"[#&+!][^\x00-\x20,]{0,100}")

_LARGEST = 1_000_000  # bytes
_LONGEST = 400  # bytes in a value that goes to the server, where a line holds 512
_PLAIN_PORT, _TLS_PORT = 6667, 6697
_OPTIONS = ("AUTO-REJOIN", "JOIN-INVITE", "AUTO-RECONNECT")
_SERVER_ENTRIES = ("hostname", "port", "ident", "ssl", "password", "prefix", "channels", "options", "ctcp")
_CRITERIA = ("servers", "channels", "origins", "plugins", "events")
_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)

_log = logging.getLogger(__name__)


@dataclass
class Server:
    name: str
    hostname: str = ""
    port: int = 0  # 0 means the usual port, with or without TLS
    tls: bool = False
    nick: str = PLUGIN
    user: str = PLUGIN
    realname: str = "Hangman"
    password: str = field(default="", repr=False)
    prefix: str = "!"
    channels: dict[str, str] = field(default_factory=dict, repr=False)  # each with its key, if it has one
    options: set[str] = field(default_factory=set)
    ctcp: dict[str, str] = field(default_factory=dict)

    @property
    def address(self) -> tuple[str, int]:
        usual_port = _TLS_PORT if self.tls else _PLAIN_PORT
        return self.hostname, self.port or usual_port


@dataclass
class Rule:
    accept: bool
    criteria: dict[str, set[str]]  # in lower case


@dataclass
class Config:
    servers: list[Server] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    word_file: str | None = None
    word_column: str = ""  # of that file
    clue_column: str = ""
    language: str = ""  # with none, every accent matters
    channel_files: dict[str, str] = field(default_factory=dict)  # by channel, in lower case
    channel_languages: dict[str, str] = field(default_factory=dict)
    collaborative: bool = True
    turn_timeout: float = 0  # seconds; 0 means never
    templates: dict[str, str] = field(default_factory=templates.DEFAULTS.copy)

    def accepts(self, server: str, channel: str, origin: str, event: str) -> bool:
        """Whether the rules let an event through. The last rule that matches decides."""
        for rule in reversed(self.rules):
            facts = {
                "servers": [server],
                "channels": [channel],
                "origins": [origin, origin.partition("!")[0]],
                "plugins": [PLUGIN],
                "events": [event],
            }
            if all(names.intersection(map(str.lower, facts[what])) for what, names in rule.criteria.items()):
                return rule.accept
        return True


def load_config(path: str) -> Config:
    try:
        statements = parse(read_text(path, _LARGEST, errors="replace"))
        config = _Reader(path).read(statements)
    except Mistake as mistake:
        raise ParlourError(printable(f"{path}, line {mistake.line}: {mistake}")) from None
    if not any(entry.name == "plugin" and entry.values == [PLUGIN] for entry in statements):
        raise ParlourError(f'{printable(path)} does not load hangman: add the line  plugin "{PLUGIN}"')
    return config


def parse_channel(text: str) -> tuple[str, str]:
    """Split `#name` or `key@#name` into the name and the key. Raises ValueError for anything else."""
    match = re.fullmatch(rf"(?:([^\x00-\x20,]{{1,50}}?)@)?({CHANNEL.pattern})", text.strip())
    if not match:
        raise ValueError("a channel is written #name or key@#name, with no space or comma")
    return match[2], match[1] or ""


def parse_port(text: str) -> int:
    """Return a port's number. Raises ValueError unless it is from 1 to 65535."""
    if not (re.fullmatch("[0-9]{1,5}", text) and 0 < int(text) < 65536):
        raise ValueError("the port must be a number from 1 to 65535")
    return int(text)


def parse_hostname(text: str) -> str:
    """Return the text if it is a host's name or address, and otherwise raise ValueError."""
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,}(%\w+)?", text):
        raise ValueError("the host must be a name or an address, such as irc.example.org")
    return text


def parse_nick(text: str) -> str:
    """Return the text if it is a valid nick, and otherwise raise ValueError."""
    if not NICK.fullmatch(text):
        raise ValueError("a nick has up to 50 letters, digits and -_[]{}\\`^|, and starts with no digit or -")
    return text


class _Reader:
    def __init__(self, path: str) -> None:
        self._path = path
        self._config = Config()
        self._skipped: list[str] = []

    def read(self, statements: list[ConfigEntry]) -> Config:
        for statement in statements:
            if statement.name == "server":
                self._server(statement)
            elif statement.name == "rule":
                self._config.rules.append(_rule(statement))
            elif statement.name == "plugin" and statement.values == [PLUGIN]:
                self._plugin(statement)
            else:
                self._skip(statement, " ".join([statement.name, *statement.values]))
        if self._skipped:
            _log.info("%s", printable(f"{self._path}: not for hangman, skipped: {', '.join(self._skipped)}"))
        return self._config

    def _skip(self, entry: ConfigEntry, what: str) -> None:
        self._skipped.append(f"{what} (line {entry.line})")

    def _server(self, statement: ConfigEntry) -> None:
        server = Server(statement.values[0])
        if any(other.name == server.name for other in self._config.servers):
            raise Mistake(statement.line, f"there is already a server named {server.name}")
        for entry in _entries(statement, _SERVER_ENTRIES):
            try:
                _apply(entry, server)
            except ValueError as error:
                raise Mistake(entry.line, str(error)) from None
        for required in ("hostname", "ident"):
            if not any(entry.name == required for entry in statement.block):
                raise Mistake(statement.line, f"server {server.name} has no {required}")
        self._config.servers.append(server)

    def _plugin(self, statement: ConfigEntry) -> None:
        for section in _entries(statement, ("config", "templates", "template", "paths", "location")):
            if section.name == "location":
                self._skip(section, "location")
            elif section.values:
                raise Mistake(section.line, f"{section.name} takes a block in braces")
            for entry in section.block:
                self._setting(section.name, entry)

    def _setting(self, section: str, entry: ConfigEntry) -> None:
        config = self._config
        match section, *entry.name.split():
            case "config", "file":
                config.word_file = self._locate(_one(entry))
            case "config", "language":
                config.language = _language(entry)
            # The channel is a part of the setting's name, so that irccd can still read the file.
            case "config", "file", channel:
                config.channel_files[_channel(entry, channel)] = self._locate(_one(entry))
            case "config", "language", channel:
                config.channel_languages[_channel(entry, channel)] = _language(entry)
            case "paths", "config":
                config.word_file = config.word_file or self._locate(os.path.join(_one(entry), "words.conf"))
            case "config", "collaborative":
                config.collaborative = _truth(entry)
            case "config", "turn-timeout":
                config.turn_timeout = _seconds(entry)
            case "templates" | "template", name if name in templates.DEFAULTS:  # irccd's manual has both
                config.templates[name] = _template(entry)
            case _:
                self._skip(entry, f'{section} "{entry.name}"')

    def _locate(self, path: str) -> str:
        """Find a file in the working directory, as irccd does, or else beside irccd.conf."""
        return path if os.path.exists(path) else os.path.join(os.path.dirname(self._path), path)


def _apply(entry: ConfigEntry, server: Server) -> None:
    values = [value for part in [entry, *entry.block] for value in part.values]
    if any(len(value.encode()) > _LONGEST for value in values):
        raise ValueError(f"{entry.name} is longer than {_LONGEST} bytes")
    if any("\n" in value.strip() for value in values):
        raise ValueError(f"{entry.name} must be on one line, since it goes to the server")
    match entry.name:
        case "hostname":
            server.hostname = parse_hostname(_one(entry).strip())
        case "port":
            server.port = parse_port(_one(entry).strip())
        case "ident":
            if len(entry.values) != 3 or not re.fullmatch(r"[^\s@:]{1,20}", entry.values[1]):
                raise ValueError("ident takes a nick, a user name of one short word, and a real name")
            nick, server.user, server.realname = entry.values
            server.nick = parse_nick(nick)
        case "ssl":
            if entry.values:
                raise ValueError("ssl takes no value: leave it out for a plain connection")
            server.tls = True
        case "password":
            server.password = _one(entry)
        case "prefix":
            server.prefix = _one(entry)
        case "channels":
            server.channels.update(map(parse_channel, entry.values))
        case "options":
            server.options.update(map(str.upper, entry.values))
            if not server.options.issubset(_OPTIONS):
                raise ValueError(f"the options are {', '.join(_OPTIONS)}")
        case "ctcp":
            server.ctcp.update((reply.name.upper(), _one(reply)) for reply in entry.block)


def _rule(statement: ConfigEntry) -> Rule:
    if statement.values[0] not in ("accept", "drop"):
        raise Mistake(statement.line, "a rule is accept or drop")
    rule = Rule(statement.values[0] == "accept", {})
    for entry in _entries(statement, _CRITERIA):
        for value in entry.values:
            rule.criteria.setdefault(entry.name, set()).add(value.strip().lower())
    return rule


def _entries(statement: ConfigEntry, known: Collection[str]) -> Iterator[ConfigEntry]:
    for entry in statement.block:
        if entry.name not in known:
            raise Mistake(entry.line, f"unknown entry; a {statement.name} takes {', '.join(known)}")
        yield entry


def _one(entry: ConfigEntry) -> str:
    if len(entry.values) != 1:
        raise Mistake(entry.line, f"{entry.name} takes one value")
    return entry.values[0]


def _truth(entry: ConfigEntry) -> bool:
    try:
        return _TRUTH[_one(entry).strip().lower()]
    except KeyError:
        raise Mistake(entry.line, f"{entry.name} must be true or false") from None


def _language(entry: ConfigEntry) -> str:
    try:
        return language_code(_one(entry))
    except ParlourError as error:
        raise Mistake(entry.line, str(error)) from None


def _channel(entry: ConfigEntry, name: str) -> str:
    if not CHANNEL.fullmatch(name):
        raise Mistake(entry.line, 'a setting for one channel is written as in "file #name"')
    return name.lower()


def _seconds(entry: ConfigEntry) -> float:
    try:
        if 0 <= (seconds := float(_one(entry))) < math.inf:
            return seconds
    except ValueError:
        pass
    raise Mistake(entry.line, f"{entry.name} must be a number of seconds")


def _template(entry: ConfigEntry) -> str:
    try:
        templates.check(_one(entry))
    except ValueError as error:
        raise Mistake(entry.line, f"template {entry.name}: {error}") from None
    return entry.values[0]
