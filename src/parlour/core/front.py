"""What the application asks of a front end: a terminal, a browser, or the script of a test."""

from typing import Protocol

from parlour.core.frame import Size
from parlour.core.pages import Page
from parlour.core.screen import Tune


class Front(Protocol):
    keyboard: bool  # whether the person is sure to have keys, so that a text may name one

    is_narrow: bool  # it is a phone's screen, for which some games have a compact field

    @property
    def size(self) -> Size:
        """The room that a new game may fill."""

    def require(self, needs: Size) -> None:
        """Raise ParlourError unless a game of this size can be shown."""

    def show(self, page: Page) -> None: ...

    def wait(self, until: float | None = None) -> str:
        """The person's next action on the page shown. Raises Interrupted when they leave.

        It is empty when the time has come or `wake` was called, and may be empty at any other time too.
        """

    def now(self) -> float:
        """Seconds, on a clock that never goes back."""

    def wake(self) -> None:
        """Make `wait` return. Any thread may call this."""

    def announce(self, notice: str, place: str = "") -> None:
        """Show a line over whatever page is up, for a while. Any thread may call this.

        In a browser, a tap on it leads to the `place`.
        """

    def show_turns(self, count: int, text: str) -> None:
        """Say how many games and offers wait for the person, where that is seen while they look elsewhere."""

    def restyle(self, theme: str) -> None: ...

    def at(self, place: str) -> None:
        """The pages from now on belong to this place, such as /play/robots, to which a link can lead."""

    def sound(self, tune: Tune) -> None: ...
