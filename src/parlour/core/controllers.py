"""Who makes a player's moves in a session: the person here, a machine, or a person elsewhere."""

from typing import NamedTuple, Protocol

from parlour.core.match import Match

# The kinds of message from a peer. A note says how the connection stands, until the next note.
MOVE, SAY, NOTE = "move", "say", "note"


class Thinker(Protocol):
    """A bot that never keeps its caller waiting. It wakes the front end when it has an answer."""

    def move(self, match: Match, player: str) -> str | None:
        """Return the bot's move, or None until it is ready. The first call in a position starts it."""

    def ponder(self, match: Match, player: str) -> None:
        """Let the bot think in its opponent's time."""

    def stop(self) -> None: ...


class Peer(Protocol):
    """The connection to a person elsewhere. It wakes the front end when something arrives."""

    def receive(self) -> tuple[str, str] | None:
        """Return the next message's kind and text, if any. Raises ParlourError once the peer has gone."""

    def send(self, kind: str, text: str) -> None: ...


class Here:
    """The person at this front end. Two players may share it."""


class Machine(NamedTuple):
    thinker: Thinker
    pace: float = 0.2  # the least seconds from one move to its next, so that the eye can follow
    ponders: bool = False


class Remote(NamedTuple):
    peer: Peer


Controller = Here | Machine | Remote
