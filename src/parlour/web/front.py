"""Pages for a browser, and its messages as actions. This runs in a visitor's process."""

import json
import os
import select
import signal
import time
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from parlour.core.errors import Interrupted
from parlour.core.frame import USUAL_SIZE, Size
from parlour.core.keymap import TYPE, is_key
from parlour.core.pages import (
    ANSWER,
    ASK_FIRST,
    AWAY,
    BACK,
    LATER,
    SEEK,
    UPLOAD,
    Help,
    KeyRequest,
    Menu,
    Page,
    Play,
    Question,
    Scoreboard,
    Text,
)
from parlour.core.screen import Tune
from parlour.core.text import whole_number
from parlour.web import lines
from parlour.web.frames import Frames
from parlour.web.messages import Surroundings, Turns
from parlour.web.pages import describe, describe_help

_NOTICE_SECONDS = 10
_WITHIN = "?in"
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Elsewhere(Interrupted):
    """The person has gone to another place of ours, as with the browser's Back."""

    def __init__(self, place: str) -> None:
        super().__init__(0)
        self.place = place


class WebFront:
    size = USUAL_SIZE  # every game has its usual field, and the page scales it
    keyboard = False

    def __init__(self, descriptor: int, is_narrow: bool, name: Callable[[], str]) -> None:
        """`name` gives the visitor's, which a guest may take at any time."""
        self.is_narrow = is_narrow
        self._name = name
        self._door = descriptor
        self._page: Page = Text("")
        self._actions: list[str] = []  # that it offers
        self._last_play: Play | None = None  # over which the help is shown
        self._frames = Frames()
        self._sent = ""
        self._place = "/"
        self._opening: Page | None = None  # the first page shown at this place
        self._theme = "auto"
        self._tune: Tune | None = None  # goes with the next page
        self._notice, self._notice_ends = "", 0.0
        self._notice_place = ""
        self._turns: Turns = {"count": 0, "text": ""}
        self._is_outdated = False  # by a change to what surrounds the page
        self._arrived: deque[str] = deque()
        self._partial = b""
        self._upload = bytearray()
        self._signal = 0
        self._alarm, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        for number in (signal.SIGHUP, signal.SIGTERM):
            signal.signal(number, self._note_signal)

    def require(self, needs: Size) -> None:
        """Do nothing, since a page has room for any board."""

    def show(self, page: Page) -> None:
        self._page = page
        self._is_outdated = False
        if not isinstance(page, Help):
            self._last_play = page if isinstance(page, Play) else None
        elif self._last_play and self._last_play.is_running:
            # The game must not run on the moment the help is closed.
            self._last_play = self._last_play._replace(is_running=False)
            self._arrived.appendleft("away")
        self._opening = self._opening or page
        described = describe_help(page, self._last_play) if isinstance(page, Help) else describe(page)
        self._actions = described["actions"]
        tune, self._tune = self._tune, None
        around: Surroundings = {
            "place": self._address(),
            "theme": self._theme,
            "tune": tune.notes if tune else None,
            "turns": self._turns,
            "name": self._name(),
        }
        if self.now() < self._notice_ends:
            around["notice"] = {"text": self._notice, "place": self._notice_place}
        line = _encode({**described, **around})
        is_running = isinstance(page, Play) and page.is_running
        if not is_running:
            self._frames.note_stopped()
        if line != self._sent:
            self._sent = line
            if is_running:  # added last, since a number alone is no reason to send a page
                line = f'{line[:-1]},"frame":{self._frames.note_sent(self.now())}}}'
            self._write(line)

    def wait(self, until: float | None = None) -> str:
        if self._is_outdated:
            self.show(self._page)
        while not self._arrived and self._listen(self._timeout(until)):
            pass
        if self._signal:
            raise Interrupted(self._signal)
        if self._frames.deadline and self.now() >= self._frames.deadline:
            self._frames.note_stopped()
            return AWAY
        if self._arrived:
            return self._action(self._arrived.popleft())
        if self._notice:  # it has just come, or gone
            self.show(self._page)
            if self.now() >= self._notice_ends:
                self._notice = ""
        return ""

    def now(self) -> float:
        return time.monotonic()

    def wake(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._waker, b"\0")

    def announce(self, notice: str, place: str = "") -> None:
        if notice:
            self._notice, self._notice_place = notice, place
        self._notice_ends = self.now() + (_NOTICE_SECONDS if notice else 0)
        self.wake()

    def show_turns(self, count: int, text: str) -> None:
        self._turns = {"count": count, "text": text}
        self._is_outdated = True

    def restyle(self, theme: str) -> None:
        self._theme = theme

    def at(self, place: str) -> None:
        self._place = place
        self._opening = None

    def sound(self, tune: Tune) -> None:
        self._tune = tune

    def _address(self) -> str:
        """The address of the page on show. One within a section has its own, so Back leads to the list."""
        is_section = self._place != "/" and self._place.count("/") == 1
        opening, page = self._opening, self._page
        if not (is_section and isinstance(opening, Menu | Scoreboard)):
            return self._place
        if type(page) is type(opening) and getattr(page, "title", "") == getattr(opening, "title", ""):
            return self._place
        return self._place + _WITHIN

    def _action(self, message: str) -> str:
        verb, _, rest = message.partition(" ")
        if verb in (lines.UPLOAD_BEGINS, lines.UPLOAD_PIECE, lines.UPLOAD_ENDS):
            return self._take_upload(verb, rest)
        if verb == "go":
            return self._go(rest)
        if verb == "key" and is_key(rest):
            return self._press(rest)
        if verb == "do" and self._is_offered(rest):
            if rest == LATER:
                raise Elsewhere("/")
            return self._from_a_button(rest)
        return AWAY if verb in ("away", lines.LOST) else ""

    def _take_upload(self, verb: str, rest: str) -> str:
        """Gather an upload, and at its end return the action that it is."""
        if verb == lines.UPLOAD_PIECE:
            self._upload += b64decode(rest)
            return ""
        content, self._upload = self._upload, bytearray()
        question = self._page
        if verb == lines.UPLOAD_BEGINS or not (isinstance(question, Question) and question.many_lines):
            return ""
        if rest:
            return f"{UPLOAD} {b64encode(content).decode()} {rest}" if question.file_types else ""
        text = content.decode(errors="replace")
        if len(text) > question.limit:
            self.announce(f"That is too long: the limit is {question.limit:,} characters.")
            return ""
        return f"{ANSWER} {text}"

    def _go(self, place: str) -> str:
        """The browser has connected again, or its address has changed."""
        self._sent = ""  # the next page must be sent, since it puts the browser right
        page = self._page
        is_own_link = isinstance(page, Text) and urlsplit(page.link).path == place
        if place != self._address() and not is_own_link:
            raise Elsewhere(place.removesuffix(_WITHIN))
        self._is_outdated = True
        return AWAY

    def _from_a_button(self, action: str) -> str:
        page = self._page
        is_played = isinstance(page, Play) and not (page.onlooker or page.question)
        if isinstance(page, Play) and is_played and action in page.screen.asks_first:
            return f"{ASK_FIRST} {action}"
        return action

    def _press(self, key: str) -> str:
        """The action of a key. Keys come only from pages on which they may have been rebound."""
        page = self._page
        if isinstance(page, KeyRequest):
            return BACK if key == "Esc" else f"{TYPE} {key}"
        if not isinstance(page, Play) or page.question:
            return ""
        action = page.keys.action(key)
        return action if action in self._actions or action == f"{TYPE} {key}" else ""

    def _is_offered(self, action: str) -> bool:
        verb, _, rest = action.partition(" ")
        page = self._page
        question = page.question if isinstance(page, Play) else page
        if verb == ANSWER and isinstance(question, Question):
            return len(rest) <= question.limit and rest == rest.strip()
        if verb == SEEK and isinstance(page, Play) and page.progress:
            with suppress(ValueError):
                return whole_number(rest, 0, page.progress[1]) >= 0
        return action in self._actions

    def _timeout(self, until: float | None) -> float | None:
        notice_ends = self._notice_ends if self._notice_ends > self.now() else None
        moments = [moment for moment in (until, notice_ends, self._frames.deadline) if moment is not None]
        return max(min(moments) - self.now(), 0) if moments else None

    def _listen(self, timeout: float | None) -> bool:
        """Wait for messages. Returns True if there has been nothing but acknowledgements."""
        ready = select.select([self._door, self._alarm], [], [], timeout)[0]
        if self._alarm in ready:
            os.read(self._alarm, 4096)
        if self._door in ready:
            data = b""
            with suppress(OSError):
                data = os.read(self._door, 65536)
            if not data:
                raise Interrupted(signal.SIGHUP)
            *whole, self._partial = (self._partial + data).split(b"\n")
            for line in map(bytes.decode, whole):
                verb, _, frame = line.partition(" ")
                if verb == lines.SEEN and frame.isdecimal():
                    self._frames.note_seen(int(frame))
                else:
                    self._arrived.append(line)
        return ready == [self._door] and not self._arrived and timeout != 0

    def _write(self, line: str) -> None:
        data = f"{line}\n".encode()
        with suppress(OSError):  # the door has gone, as the next read will find
            while data:
                data = data[os.write(self._door, data) :]

    def _note_signal(self, number: int, frame: object) -> None:
        self._signal = number
