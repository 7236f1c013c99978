"""The small screens that every game shares: help, a line to type, a message."""

from parlour.core.errors import ParlourError
from parlour.core.frame import Frame, Size, legend
from parlour.core.screen import ENTER, Binding
from parlour.core.text import width, wrap
from parlour.terminal.driver import Terminal

_WIDTH = 76


def draw_help(frame: Frame, title: str, about: str, bindings: tuple[Binding, ...]) -> None:
    cols = min(_WIDTH, frame.size.cols)
    text = wrap(about, cols)
    keys = [(str(binding), binding.help) for binding in bindings]
    keys.append(("^Z  ^C", "suspend; leave, and keep an unfinished game"))
    text = text[: max(frame.size.rows - len(keys) - 3, 0)]  # on a small terminal the keys come first
    air = frame.size.rows >= len(text) + len(keys) + 5
    frame.focus(Size(len(text) + len(keys) + 3 + 2 * air, cols))
    frame.write(0, 0, [(f"{title} ", "accent bold"), ("─" * (cols - len(title) - 1), "frame")])
    for y, line in enumerate(text, 1 + air):
        frame.put(y, 0, line)
    indent = max(len(label) for label, _ in keys)
    for y, (label, does) in enumerate(keys, len(text) + 2 + air):
        frame.write(y, 0, [(label.rjust(indent), "accent bold"), (f"  {does}", "")])
    frame.centre(frame.page.rows - 1, *legend(("Any key", "goes back")))


def fits(frame: Frame, needs: Size, *keys: tuple[str, str]) -> bool:
    """Whether the frame is large enough. If it is not, it now says so."""
    if frame.size.holds(needs):
        return True
    draw_text(frame, f"Paused: the terminal is too small. This needs {needs}.", *keys)
    return False


def require(terminal: Terminal, needs: Size) -> None:
    """Refuse to start what cannot be shown."""
    if not terminal.size.holds(needs):
        raise ParlourError(f"the terminal is too small: this game needs {needs}, and it has {terminal.size}")


def draw_text(frame: Frame, text: str, *keys: tuple[str, str]) -> None:
    cols = min(_WIDTH, frame.size.cols)
    lines = wrap(text, cols)
    frame.focus(Size(len(lines) + 2 * bool(keys), cols))
    for y, line in enumerate(lines):
        frame.centre(y, (line, ""))
    frame.centre(len(lines) + 1, *legend(*keys))


def tell(terminal: Terminal, text: str) -> None:
    """Show a message until a key is pressed."""
    while True:
        frame = terminal.frame()
        draw_text(frame, text, ("Any key", "goes on"))
        terminal.paint(frame)
        if terminal.key():
            return


class Prompt:
    """A line being typed. What it offers stands until something is typed in its place."""

    def __init__(self, question: str, offer: str = "", limit: int = 1000) -> None:
        self.text = offer
        self.done = self.cancelled = False
        self._question = question
        self._limit = limit
        self._untouched = True

    def press(self, key: str) -> None:
        if key in (*ENTER, "Esc"):
            self.done, self.cancelled = True, key == "Esc"
        elif key in ("Backspace", "^H", "^U"):
            self.text = "" if key == "^U" else self.text[:-1]
        elif len(key) == 1 or key == "Space":
            before = "" if self._untouched else self.text
            self.text = (before + (" " if key == "Space" else key))[: self._limit]
        else:
            return
        self._untouched = False

    def draw(self, frame: Frame, y: int) -> None:
        frame.blank(y)
        x = frame.put(y, 1, f"{self._question} ", "accent bold")
        shown = self.text
        while shown and x + width(shown) >= frame.page.cols:
            shown = shown[1:]
        frame.point(y, frame.put(y, x, shown, "underline" if self._untouched else ""))


def ask(terminal: Terminal, explanation: str, prompt: Prompt) -> str:
    """The answer, or nothing if the player cancels."""
    while not prompt.done:
        frame = terminal.frame()
        frame.focus(Size(5, min(60, frame.size.cols)))
        frame.put(0, 1, explanation)
        prompt.draw(frame, 2)
        frame.write(4, 1, legend(("Enter", "accept"), ("Esc", "cancel")))
        terminal.paint(frame)
        prompt.press(terminal.key())
    return "" if prompt.cancelled else prompt.text.strip()
