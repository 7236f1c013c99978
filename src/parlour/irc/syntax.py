"""The syntax of irccd.conf: from text to a tree of entries, with no thought for what they mean.

Any value may be a password, so no message here repeats one.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<blank>\s+|\#[^\n]*)
      | (?P<sign>[{};,])
      | "(?P<quoted>(?:\\.|[^"\\])*+)"
      | (?P<bare>[^\s{};,"]+)""",
    re.VERBOSE | re.DOTALL,
)
# Nothing marks the end of a top-level statement, so its words must be known: the values that each takes.
_STATEMENTS = {"server": 1, "plugin": 1, "rule": 1, "hook": 1, "logs": 0, "transport": 0}
_CLAUSES = {"verbose": 0, "quiet": 0, "template": 1, "to": 1, "with": 0, "uid": 1, "gid": 1}
_DEEPEST = 8  # blocks within blocks; irccd has two
_IDENT_PARTS = 3  # nick, user and real name


class Mistake(Exception):
    """An error in the configuration file, with the number of its line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class ConfigEntry(NamedTuple):
    """One entry of irccd.conf: `name value, value;` or `name value { entries }`."""

    line: int
    name: str
    values: list[str]
    block: list["ConfigEntry"]


class _Token(NamedTuple):
    line: int
    kind: str  # quoted, bare, end, or the sign itself
    text: str

    @property
    def is_string(self) -> bool:
        return self.kind in ("quoted", "bare")


def parse(text: str) -> list[ConfigEntry]:
    read: list[_Token] = []
    statements = []
    try:
        read.extend(_tokens(re.sub(r"\r\n?", "\n", text)))
        tokens = deque(read)
        while tokens[0].kind != "end":
            statements.append(_statement(tokens))
    except Mistake as mistake:
        raise _root_cause(mistake, read) from None
    return statements


def _root_cause(mistake: Mistake, tokens: list[_Token]) -> Mistake:
    """Return the real mistake where it shows far away as another: an open quote, or irccd 5's syntax."""
    for token, following in pairwise([*tokens, _Token(mistake.line, "end", "")]):
        # Where a quote is left out, what should be the next string comes right after this one, and bare.
        if token.line <= mistake.line and "\n" in token.text and following.kind not in (";", ",", "}"):
            return Mistake(token.line, 'a " is not closed: its string runs on into the lines below')
    has_entries = any(token.kind == "{" and following.is_string for token, following in pairwise(tokens))
    is_whole = bool(tokens) and tokens[-1].kind == "end"
    if is_whole and has_entries and all(token.kind != ";" for token in tokens):
        advice = "With no semicolons this looks like irccd 5's syntax; rewrite it in that of irccd 4"
        return Mistake(mistake.line, f"{mistake}. {advice}")
    return mistake


def _tokens(text: str) -> Iterator[_Token]:
    line, position = 1, 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if not match:
            raise Mistake(line, 'a " is not closed')
        if match.lastgroup != "blank":
            yield _token(line, match)
        position = match.end()
        line += match[0].count("\n")
    yield _Token(line, "end", "")


def _token(line: int, match: re.Match[str]) -> _Token:
    text = match[0]
    if "\ufffd" in text or "\0" in text:  # UTF-16 shows as NULs
        raise Mistake(line, "this is not UTF-8 text; save the file as UTF-8")
    if match.lastgroup == "sign":
        return _Token(line, text, text)
    if match.lastgroup == "quoted":  # irccd keeps every backslash; we drop the one that protects a quote
        return _Token(line, "quoted", match["quoted"].replace('\\"', '"'))
    if text[0] in "'‘’“”„«":
        raise Mistake(line, f'a string takes plain double quotes ("), not {text[0]}')
    return _Token(line, "bare", text)


def _statement(tokens: deque[_Token]) -> ConfigEntry:
    first = tokens.popleft()
    if first.kind == "bare" and first.text.startswith("["):
        raise Mistake(first.line, "this is an irccd 3 (INI) file; rewrite it in the format of irccd 4")
    if first.text not in _STATEMENTS:
        raise Mistake(first.line, f"expected one of {', '.join(_STATEMENTS)}")
    values = [_string(tokens, first) for _ in range(_STATEMENTS[first.text])]
    while tokens[0].kind == "bare" and tokens[0].text in _CLAUSES:
        clause = tokens.popleft()
        operands = [_string(tokens, clause) for _ in range(_CLAUSES[clause.text])]
        if first.text == "logs" and operands == ["file"]:  # logs to file PATH
            _string(tokens, clause)
    block = _block(tokens, 1) if tokens[0].kind == "{" else []
    _take(tokens, ";")
    return ConfigEntry(first.line, first.text, values, block)


def _block(tokens: deque[_Token], depth: int) -> list[ConfigEntry]:
    opening = tokens.popleft()
    if depth > _DEEPEST:
        raise Mistake(opening.line, "blocks are nested too deep")
    entries = []
    while not _take(tokens, "}"):
        if tokens[0].kind == "end":
            raise Mistake(opening.line, "this { is never closed")
        entries.append(_entry(tokens, depth))
    return entries


def _entry(tokens: deque[_Token], depth: int) -> ConfigEntry:
    first = tokens.popleft()
    if not first.is_string:
        raise Mistake(first.line, f"expected a name or }}, not {first.text}")
    if first.kind == "bare" and first.text in ("server", "plugin", "rule"):
        raise Mistake(first.line, f"a }} is missing before this {first.text}")
    if tokens[0].kind == "{":
        block = _block(tokens, depth + 1)
        _take(tokens, ";")
        return ConfigEntry(first.line, first.text, [], block)
    values = [tokens.popleft().text] if tokens[0].is_string else []
    while _take(tokens, ","):
        values.append(_string(tokens, first))
    if first.text == "ident":  # the one list without commas
        while tokens[0].is_string and len(values) < _IDENT_PARTS:
            values.append(tokens.popleft().text)
    if not _take(tokens, ";"):
        hint = "a value with spaces needs quotes"
        if first.text == "channels":
            hint = "outside quotes, # starts a comment"
        raise Mistake(first.line, f"expected ; after this entry, or a comma between its values ({hint})")
    return ConfigEntry(first.line, first.text, values, [])


def _string(tokens: deque[_Token], owner: _Token) -> str:
    if not tokens[0].is_string:
        raise Mistake(owner.line, "a name or value is missing")
    return tokens.popleft().text


def _take(tokens: deque[_Token], sign: str) -> bool:
    if tokens[0].kind != sign:
        return False
    tokens.popleft()
    return True
