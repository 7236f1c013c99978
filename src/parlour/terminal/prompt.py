"""A line being typed."""

from parlour.core.frame import Frame, Size, legend
from parlour.core.keymap import ENTER
from parlour.core.pages import ANSWER, BACK, Question
from parlour.core.text import width, wrap


class Prompt:
    def __init__(self, question: Question) -> None:
        self.question = question
        self._text = question.default
        self._untouched = True  # the default answer stands until something is typed over it

    def press(self, key: str) -> str:
        """Take a key. Return the action that ends the question, or "" while it is still open."""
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

    def draw_page(self, frame: Frame) -> None:
        cols = min(60, frame.size.cols)
        explanation = wrap(self.question.explanation, max(cols - 1, 1))
        frame.focus(Size(len(explanation) + 4, cols))
        for y, line in enumerate(explanation):
            frame.put(y, 1, line)
        self.draw_line(frame, len(explanation) + 1)
        frame.write(len(explanation) + 3, 1, legend(("Enter", "accept"), ("Esc", "cancel")))
