"""One person at one front end, from the first page to the last words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from parlour.core.errors import ParlourError
from parlour.core.front import Front
from parlour.core.game import Choices, GameSpec
from parlour.core.keymap import LEAVE, Bindings
from parlour.core.pages import ANSWER, AWAY, BACK, Menu, Offer, Page, Question, Table, Text
from parlour.core.rules import Options
from parlour.core.screen import Screen
from parlour.store.lock_waiter import LockWaiter
from parlour.store.memory import Memory
from parlour.store.profile import Profile
from parlour.store.settings import Changes, Settings, write_settings

if TYPE_CHECKING:
    from parlour.hall.workers.client import HallClient
    from parlour.store.hall.match_rows import HallMatch

_BETWEEN_TRIES = 0.1  # seconds, while the score store is locked


class Choice(NamedTuple):
    action: str  # of the menu's entry
    change: int = 0  # -1 or 1 to step through the entry's setting; 0 to choose it


class Activity(Protocol):
    """What `Visit.run` can drive: a session, a playback or a review."""

    @property
    def over(self) -> bool: ...

    def advance(self, now: float) -> float | None: ...

    def page(self) -> Page: ...

    def act(self, action: str, now: float) -> None: ...


def _never() -> bool:
    return False


class Visit:
    def __init__(self, profile: Profile, front: Front, hall: "HallClient | None" = None) -> None:
        self.profile = profile._replace(lock_waiter=LockWaiter(self._show_wait), warn=self.warn)
        self.front = front
        self.hall = hall
        self.last_words: list[str | Table] = []  # what stays with the person when the pages are gone
        self.warnings: list[str] = []
        self.turns: list[HallMatch] = []  # the matches that wait for this visitor, or have news for them
        self.match_on_show: int | None = None  # its number; no notice need call them to that one
        self.is_in_class = False  # a pupil at a word list, or a teacher whose code is on the board
        self.memory = Memory(profile.games, self.keep_guest)
        # Whoever starts the visit may set these three, which lead to code that lies above this module.
        self.after_first_page: Callable[[], None] | None = None
        self.check_turns: Callable[[], None] = lambda: None  # which keeps `turns` up to date
        # Asks a guest for a name. If they take one, it gives their games' new numbers by the old.
        self.take_a_name: Callable[[], dict[int, int] | None] | None = None

    @property
    def web_address(self) -> str:
        """Where browsers reach this visit's hall, or nothing."""
        return self.hall.ticket.web_address if self.hall else ""

    def become(self, profile: Profile) -> None:
        """Go on under the profile of the name that this guest has taken."""
        self.profile = profile._replace(lock_waiter=self.profile.lock_waiter, warn=self.warn)
        self.memory = Memory(profile.games, self.keep_guest)
        self.front.restyle(profile.settings.theme)

    def show(self, page: Page) -> None:
        self.check_turns()
        self.front.show(page)
        if start := self.after_first_page:
            self.after_first_page = None
            start()

    def decide(self, page: Page, seconds: float | None = None, wakes: Callable[[], bool] = _never) -> str:
        """The person's action on a page; or nothing, after so many seconds or once `wakes` says so."""
        until = None if seconds is None else self.front.now() + seconds
        self.show(page)
        while (action := self.front.wait(until)) in ("", AWAY):
            if wakes() or (until is not None and self.front.now() >= until):
                return ""
            self.check_turns()
        return action

    def choose(
        self, menu: Callable[[], Menu], refresh: float | None = None, topic: str = "", place: str = ""
    ) -> Choice | None:
        """The entry that the person chooses, or None if they go back.

        The menu is made again every `refresh` seconds, and whenever a hall says that the `topic` has changed.
        A browser shows the `place` as its address.
        """
        if place:
            self.front.at(place)
        hall = self.hall if topic else None
        with hall.following(topic) if hall else nullcontext():
            while not (action := self.decide(menu(), refresh, hall.take_change if hall else _never)):
                pass
        if action == BACK:
            return None
        verb, _, entry = action.partition(" ")
        changes = {"previous": -1, "next": 1}
        return Choice(entry, changes[verb]) if verb in changes else Choice(action)

    def tell(self, text: str) -> None:
        self.decide(Text(text))

    def apologise(self, error: ParlourError) -> None:
        self.tell(f"Sorry, {error}")

    def ask(self, question: Question) -> str:
        """The answer to a question, or nothing if the person cancels."""
        verb, _, answer = self.decide(question).partition(" ")
        return answer if verb == ANSWER else ""

    def run(self, activity: Activity) -> None:
        """Go round the play loop until it is over."""
        front = self.front
        while True:
            deadline = activity.advance(front.now())
            if activity.over:
                return
            self.show(activity.page())
            action = front.wait(deadline)
            activity.act(action, front.now())

    def screen(self, game: GameSpec, options: Options) -> Screen[Any]:
        """A game's screen, with this person's keys and look."""
        settings = self.profile.settings
        return game.screen(
            {**options, **settings.look(), "keyless": not self.front.keyboard}, settings.keys_for(game)
        )

    def change_setting(self, name: str, value: Any) -> None:
        self._adopt(self.profile.settings._replace(**{name: value}), {(name,): value})

    def change_keys(self, game: GameSpec, bindings: Bindings) -> None:
        """Store a game's keys. `bindings` are all those that differ from the usual ones."""
        settings = self.profile.settings
        changes: dict[tuple[str, ...], object] = {}
        for action in [*settings.keys.get(game.name, {}), *bindings]:
            changes["keys", game.name, action] = list(bindings[action]) if action in bindings else None
        self._adopt(settings._replace(keys={**settings.keys, game.name: bindings}), changes)

    def remember(self, name: str, choices: Choices) -> None:
        """Note what was chosen in a game's menu. A choice that is also a setting is kept as one."""
        for choice, value in choices.items():
            if choice in Settings._fields:
                with suppress(ParlourError):  # it holds for this visit, and a menu should not nag
                    self.change_setting(choice, value)
            else:
                self.memory.note(name, {choice: value})

    def remembered(self, name: str) -> Choices:
        return {**self.memory.recall(name), **self.profile.settings.choices()}

    def _adopt(self, settings: Settings, changes: Changes) -> None:
        self.profile = self.profile._replace(settings=settings)
        self.front.restyle(settings.theme)
        if self.profile.settings_file:
            self.keep_guest()
            try:
                write_settings(self.profile.settings_file, changes)
            except ParlourError as error:
                raise ParlourError(self.profile.explain(error)) from error

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def keep_guest(self) -> None:
        """Have a hall remember its guest. Call it before anything that they would miss is stored."""
        if self.hall and self.profile.guest:
            self.hall.keep_guest()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Within this block the person waits for someone else, so a hall does not take them for idle."""
        self.set_waiting(True)
        try:
            yield
        finally:
            self.set_waiting(False)

    def set_waiting(self, is_waiting: bool) -> None:
        if self.hall:
            self.hall.set_waiting(is_waiting)

    def show_presence(self, doing: str = "", journal: Path | None = None) -> None:
        """Let the others in a hall see what this visitor is doing."""
        if self.hall:
            self.hall.show_presence(doing, journal)

    def _show_wait(self, path: Path) -> bool:
        """Say for a moment that a store is locked. False if the person will wait no longer."""
        offers = (Offer(BACK, "go on without them", LEAVE),)
        self.front.show(Text(f"Waiting for the scores: another program has locked {path.name}.", offers))
        return self.front.wait(self.front.now() + _BETWEEN_TRIES) != BACK
