"""Pages on a terminal, and its keys and clicks as actions."""

import time
from typing import TYPE_CHECKING

from parlour.core.errors import ParlourError
from parlour.core.frame import Frame, Size
from parlour.core.keymap import TYPE
from parlour.core.pages import (
    AWAY,
    BACK,
    Ending,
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
from parlour.terminal import board, dialogs, menu
from parlour.terminal.driver import RESUMED, Terminal
from parlour.terminal.keys import Click, Paste
from parlour.terminal.prompt import Prompt

if TYPE_CHECKING:
    from parlour.terminal.sound import Speaker
    from parlour.terminal.text_box import TextBox


class TerminalFront:
    """Pages on a terminal. It takes the screen only for a page, so an early error is simply printed."""

    keyboard = True
    is_narrow = False  # a small terminal has its field cut to fit, as the manuals say

    def __init__(self, terminal: Terminal, remote: bool, may_name_files: bool) -> None:
        """A `remote` terminal is not beside this machine's loudspeaker."""
        self._terminal = terminal
        self._remote = remote
        self._may_name_files = may_name_files
        self._speaker: Speaker | None = None
        self._page: Page = Text("")
        self._frame = Frame(Size(0, 0))  # the last one painted
        self._painted: tuple[Size, str] | None = None  # its size and notice, while it is up to date
        self._was_cramped = False
        self._help: Help | None = None  # that of a menu, which the application need not hear of
        self._prompt: Prompt | TextBox | None = None
        self._bars: dict[str, menu.Bar] = {}  # by title, so that a menu is found as it was left

    @property
    def size(self) -> Size:
        return self._terminal.size

    def require(self, needs: Size) -> None:
        self._terminal.open()
        if not self.size.holds(needs):
            raise ParlourError(f"the terminal is too small: this game needs {needs}, and it has {self.size}")

    def show(self, page: Page) -> None:
        self._terminal.open()
        self._page = page
        question = page.question if isinstance(page, Play) else page
        if not isinstance(question, Question):
            self._prompt = None
        elif self._prompt is None or self._prompt.question != question:
            self._prompt = _prompt_for(question, self._may_name_files)
        self._painted = None
        self._paint_unless_behind()
        if isinstance(page, Play) and page.screen.sounds and not page.onlooker:
            self._switch_sound_on()

    def wait(self, until: float | None = None) -> str:
        self._paint_unless_behind()
        cramped = isinstance(self._page, Play) and board.is_cramped(self._page, self.size)
        newly_cramped = cramped and not self._was_cramped
        self._was_cramped = cramped
        if newly_cramped:
            return AWAY
        # A game that cannot be seen stands still.
        stands_still = cramped and isinstance(self._page, Play) and self._page.seconds_left is None
        timeout = None if until is None or stands_still else max(until - self.now(), 0)
        key = self._terminal.key(timeout)
        if not key:
            return ""
        action = self._action(key)
        self._painted = None
        if action == "redraw":
            self._terminal.redraw()
            return ""
        return action

    def now(self) -> float:
        return time.monotonic()

    def wake(self) -> None:
        self._terminal.wake()

    def announce(self, notice: str, place: str = "") -> None:
        self._terminal.announce(notice)

    def show_turns(self, count: int, text: str) -> None:
        """Do nothing, since the menu and a notice say it."""

    def restyle(self, theme: str) -> None:
        self._terminal.set_theme(theme)

    def at(self, place: str) -> None:
        """Do nothing, since a terminal has no address bar."""

    def sound(self, tune: Tune) -> None:
        if self._speaker:
            self._speaker.play(*tune)

    def close(self) -> None:
        self._terminal.close()
        if self._speaker:
            self._speaker.close()

    def _switch_sound_on(self) -> None:
        if self._speaker is None:
            from parlour.terminal.sound import Speaker

            self._speaker = Speaker(self._terminal.bell, self._remote)

    def _paint_unless_behind(self) -> None:
        """Paint the page, unless keys are waiting that would outdate it before it was seen."""
        if not self._terminal.has_keys:
            self._paint()

    def _paint(self) -> None:
        state = self.size, self._terminal.notice
        if self._painted != state:
            self._frame = self._terminal.frame()
            self._draw(self._help or self._page, self._frame)
            self._terminal.paint(self._frame)
            self._painted = state

    def _draw(self, page: Page, frame: Frame) -> None:
        match page:
            case Play():
                if board.draw(frame, page) and isinstance(self._prompt, Prompt):
                    self._prompt.draw_line(frame, frame.page.rows - 1)
            case Menu():
                menu.draw(frame, page, self._bar(page.title))
            case Text():
                dialogs.draw_text(frame, page)
            case Help():
                dialogs.draw_help(frame, page, self._terminal.may_suspend)
            case KeyRequest():
                dialogs.draw_text(frame, Text(page.text, offers=()))
            case Question():
                assert self._prompt
                self._prompt.draw_page(frame)
            case Ending():
                from parlour.terminal import ending

                ending.draw(frame, page)
            case Scoreboard():
                from parlour.terminal import scoreboard

                scoreboard.draw(frame, page, self._bar(f"{page.table.title} {page.page}"))

    def _action(self, key: str | Click | Paste) -> str:
        if isinstance(key, str):
            return self._press(key)
        if isinstance(key, Click):
            return self._click(key)
        if self._prompt:  # anywhere else a paste is an accident, and its letters would be moves
            self._prompt.paste(key.text)
        return ""

    def _click(self, click: Click) -> str:
        self._paint()  # the buttons must be this page's
        action = self._frame.action_at(*click)
        if action and isinstance(self._page, Menu):
            self._bar(self._page.title).name = action.split()[-1]
        return action

    def _press(self, key: str) -> str:
        if key == RESUMED:
            return AWAY
        if self._help:
            self._help = None
            return ""
        if self._prompt:
            action = self._prompt.press(key)
            if action:
                self._prompt = None
            return action
        match page := self._page:
            case Play():
                return board.press(page, key, self.size)
            case Menu():
                return self._unless_help(menu.press(page, self._bar(page.title), key), menu.help_for(page))
            case Scoreboard():
                from parlour.terminal import scoreboard

                action = scoreboard.press(page, self._bar(f"{page.table.title} {page.page}"), key)
                return self._unless_help(action, scoreboard.HELP_PAGE)
            case Ending() if page.play.keys.action(key) == "redraw":
                return "redraw"
            case Text() | Ending():
                return dialogs.taken_offer(page.offers, key)
            case KeyRequest():
                return BACK if key == "Esc" else f"{TYPE} {key}"
            case _:
                return BACK

    def _unless_help(self, action: str, help_page: Help) -> str:
        if action != "help":
            return action
        self._help = help_page
        return ""

    def _bar(self, title: str) -> menu.Bar:
        return self._bars.setdefault(title, menu.Bar())


def _prompt_for(question: Question, may_name_files: bool) -> "Prompt | TextBox":
    if not question.many_lines:
        return Prompt(question, completes_files=question.names_a_file and may_name_files)
    from parlour.terminal.text_box import TextBox

    return TextBox(question)
