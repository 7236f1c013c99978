"""Keeps the bot in the channels where it belongs, for the length of one connection."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from parlour.irc.connection import IrcConnection

MOST_INVITED = 100
_JOINS_A_LINE = 10  # servers limit the targets of one command
_LONGEST_JOIN = 512 - len("JOIN  :\r\n")  # bytes of names and keys


class _JoinRequest(NamedTuple):
    name: str  # as the operator or the invitation spelt it
    key: str = ""


class Channels:
    """The channels that the bot is in or should join. Every collection here holds folded names."""

    def __init__(self, connection: IrcConnection, fold: Callable[[str], str], invited: set[str]) -> None:
        """The caller owns the set `invited`, so that invitations outlive the connection."""
        self._connection = connection
        self._fold = fold
        self._invited = invited
        self._configured: dict[str, _JoinRequest] = {}
        self._absent: dict[str, _JoinRequest] = {}  # the configured channels that are still to be joined
        self._joined: dict[str, str] = {}  # with the server's time of the join, if it gives one

    def joined_at(self, channel: str) -> str:
        return self._joined.get(channel, "")

    def is_in(self, channel: str) -> bool:
        return channel in self._joined

    def sync(self) -> None:
        """Join and leave channels, so as to be where the configuration now says."""
        listed = self._connection.server.channels
        configured = {self._fold(name): _JoinRequest(name, key) for name, key in listed.items()}
        for channel, request in self._configured.items():
            if channel not in configured:
                self._joined.pop(channel, None)
                self._connection.send("PART", request.name)
                self._connection.log(logging.INFO, f"left {request.name}")
        self._configured = configured
        self._absent = {
            channel: request for channel, request in configured.items() if not self.is_in(channel)
        }
        invitations = [_JoinRequest(channel) for channel in self._invited if not self.is_in(channel)]
        self._join([*self._absent.values(), *invitations])

    def try_again(self) -> None:
        self._join(self._absent.values())

    def joined(self, name: str, server_time: str) -> None:
        channel = self._fold(name)
        self._absent.pop(channel, None)
        self._joined[channel] = server_time
        self._connection.log(logging.INFO, f"joined {name}")

    def refused(self, channel: str) -> bool:
        """Note a server's error that names this channel. Return whether the bot was trying to join it."""
        if channel in self._invited and not self.is_in(channel):
            self._invited.remove(channel)
            return True
        return channel in self._absent

    def removed_from(self, name: str, how: str) -> None:
        channel = self._fold(name)
        if not self.is_in(channel):  # it left of its own accord
            return
        del self._joined[channel]
        self._connection.log(logging.WARNING, how)
        if "AUTO-REJOIN" not in self._connection.server.options:
            self._invited.discard(channel)
        elif channel in self._configured:
            self._absent[channel] = self._configured[channel]
            self._join([self._configured[channel]])
        elif channel in self._invited:
            self._join([_JoinRequest(name)])

    def invited_to(self, name: str) -> None:
        if "JOIN-INVITE" not in self._connection.server.options or not self._connection.outbox.has_room(""):
            return
        channel = self._fold(name)
        if channel in self._configured:
            self._join([self._configured[channel]])
        elif len(self._invited) < MOST_INVITED:
            self._invited.add(channel)
            self._join([_JoinRequest(name)])
        else:
            excuse = f"already invited to {MOST_INVITED} channels"
            self._connection.log(logging.WARNING, f"not joining {name}: {excuse}")

    def _join(self, requests: Iterable[_JoinRequest]) -> None:
        # The keys of a JOIN pair with its first names.
        for batch in _batches(sorted(requests, key=lambda request: not request.key)):
            names = ",".join(request.name for request in batch)
            if keys := ",".join(request.key for request in batch if request.key):
                self._connection.send("JOIN", names, keys)
            else:
                self._connection.send("JOIN", names)


def _batches(requests: list[_JoinRequest]) -> Iterator[list[_JoinRequest]]:
    """Split the requests into batches that each fit one JOIN."""
    while requests:
        batch = requests[:_JOINS_A_LINE]
        while len(batch) > 1 and sum(len(f"{name},{key},".encode()) for name, key in batch) > _LONGEST_JOIN:
            batch.pop()
        yield batch
        requests = requests[len(batch) :]
