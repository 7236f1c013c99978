"""A line being typed."""

import os

from parlour.core.frame import Frame, Size, legend
from parlour.core.keymap import ENTER
from parlour.core.pages import ANSWER, BACK, Question
from parlour.core.text import width, wrap


class Prompt:
    def __init__(self, question: Question, completes_files: bool) -> None:
        self.question = question
        self._completes_files = completes_files
        self._candidates: list[str] = []  # the names that the last key, a Tab, could not choose between
        self._text = question.default
        self._untouched = True  # the default answer stands until something is typed over it

    def press(self, key: str) -> str:
        """Take a key. Return the action that ends the question, or "" while it is still open."""
        self._candidates = []
        if key == "Esc":
            return BACK
        if key in ENTER:
            return f"{ANSWER} {self._text.strip()}"
        if key == "Space":
            key = " "
        if key in ("Backspace", "^H"):
            self._text = self._text[:-1]
        elif key == "^U":
            self._text = ""
        elif key == "Tab" and self._completes_files:
            self._complete()
        elif len(key) == 1:
            before = "" if self._untouched else self._text
            self._text = (before + key)[: self.question.limit]
        else:
            return ""
        self._untouched = False
        return ""

    def paste(self, text: str) -> None:
        """Type pasted text into the answer. A line end in it does not submit the answer."""
        for char in " ".join(text.splitlines()):
            if char.isprintable():
                self.press(char)

    def draw_line(self, frame: Frame, y: int) -> None:
        frame.blank(y)
        frame.buttons = []
        x = frame.put(y, 1, f"{self.question.prompt} ", "accent bold")
        shown = "*" * len(self._text) if self.question.hidden else self._text
        while shown and x + width(shown) >= frame.page.cols:  # a long answer scrolls
            shown = shown[1:]
        end = frame.put(y, x, shown, "underline" if self._untouched else "")
        frame.point(y, end)
        frame.put(y, end + 2, "  ".join(self._candidates), "faint")

    def draw_page(self, frame: Frame) -> None:
        cols = min(60, frame.size.cols)
        explanation = wrap(self.question.explanation, max(cols - 1, 1))
        frame.focus(Size(len(explanation) + 4, cols))
        for y, line in enumerate(explanation):
            frame.put(y, 1, line)
        self.draw_line(frame, len(explanation) + 1)
        tab = [("Tab", "complete")] if self._completes_files else []
        frame.write(len(explanation) + 3, 1, legend(("Enter", "accept"), *tab, ("Esc", "cancel")))

    def _complete(self) -> None:
        """Type as much more of a file's name as is certain, as a shell does."""
        folder, start = os.path.split(self._text)
        names = _file_names(os.path.expanduser(folder) or os.curdir, start)
        self._text += _common_start(names)[len(start) :]
        if len(names) > 1:
            self._candidates = names


def _file_names(folder: str, start: str) -> list[str]:
    """The names in a folder that begin so and could be typed. That of a folder ends in a slash."""
    try:
        names = [name for name in os.listdir(folder) if name.startswith(start) and name.isprintable()]
    except OSError:
        return []
    if not start:  # hidden files are offered only once their dot is typed
        names = [name for name in names if not name.startswith(".")]
    return sorted(name + os.sep if os.path.isdir(os.path.join(folder, name)) else name for name in names)


def _common_start(names: list[str]) -> str:
    """As `os.path.commonprefix`, which Python 3.15 deprecates."""
    start = names[0] if names else ""
    while not all(name.startswith(start) for name in names):
        start = start[:-1]
    return start
