"""A front end that follows a script, by a made-up clock."""

import signal
import threading

from parlour.core.errors import Interrupted, ParlourError
from parlour.core.frame import Size

INTERRUPT = "^C"


class Until:
    """A step of a script: let time pass, and bots think, until the page shown meets a condition."""

    def __init__(self, condition, meanwhile=None):
        """`meanwhile` gives an action for each page until then."""
        self.condition = condition
        self.meanwhile = meanwhile


class ScriptedFront:
    """Each step is an action, a number of seconds to let pass, an Until, or a function of the page shown.

    What such a function returns is the next action. When the script runs out, the person presses ^C.
    """

    keyboard = True
    is_narrow = False

    def __init__(self, *steps, size=(24, 80)):
        self.size = Size(*size)
        self.steps = list(steps)
        self.pages, self.tunes = [], []
        self.clock = 1000.0
        self._woken = threading.Event()

    @property
    def page(self):
        return self.pages[-1]

    def shown(self, kind):
        return [page for page in self.pages if isinstance(page, kind)]

    def require(self, needs):
        if not self.size.holds(needs):
            raise ParlourError("too small")

    def show(self, page):
        self.pages.append(page)

    def wait(self, until=None):
        step = self.steps.pop(0) if self.steps else INTERRUPT
        if isinstance(step, Until):
            return self._wait_for(step, until)
        if isinstance(step, int | float):
            return self._let_pass(step, until)
        action = step(self.page) if callable(step) else step
        if action == INTERRUPT:
            raise Interrupted(signal.SIGINT)
        return action or ""

    def now(self):
        return self.clock

    def wake(self):
        self._woken.set()

    def announce(self, notice, place=""):
        self.notice = notice

    def show_turns(self, count, text):
        self.turns = count

    def restyle(self, theme):
        self.theme = theme

    def at(self, place):
        self.place = place

    def sound(self, tune):
        self.tunes.append(tune)

    def _let_pass(self, seconds, until):
        end = self.clock + seconds
        if until is not None and until < end:
            self.steps.insert(0, end - until)
            end = until
        self.clock = end
        return ""

    def _wait_for(self, step, until):
        if step.condition(self.page):
            return ""
        self.steps.insert(0, step)
        if step.meanwhile:
            return step.meanwhile(self.page)
        if until is None:
            assert self._woken.wait(20), f"nothing more happens on {self.page}"
            self._woken.clear()
        else:
            self.clock = until
        return ""
