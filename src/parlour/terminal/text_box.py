"""Many lines being typed or pasted. They can be changed only at their end."""

from parlour.core.frame import Frame, Size, legend
from parlour.core.keymap import ENTER
from parlour.core.pages import ANSWER, BACK, Question
from parlour.core.text import plural, width, wrap
from parlour.terminal.keys import LONGEST_PASTE

_LARGEST = Size(22, 78)
_TYPED = {"Space": " ", "Tab": "\t", **dict.fromkeys(ENTER, "\n")}
_TRIMMINGS = 5  # rows for the prompt, the two borders, a refusal and the keys


class TextBox:
    def __init__(self, question: Question) -> None:
        self.question = question
        self._text = question.default
        self._refusal = ""

    def press(self, key: str) -> str:
        """Take a key. Return the action that ends the question, or "" while it is still open."""
        self._refusal = ""
        if key == "Esc":
            return BACK
        if key == "^D":
            return f"{ANSWER} {self._text}"
        if key in ("Backspace", "^H"):
            self._text = self._text[:-1]
        elif key == "^U":
            self._text = ""
        elif key in _TYPED or len(key) == 1:
            self._add(_TYPED.get(key, key))
        return ""

    def paste(self, text: str) -> None:
        self._refusal = ""
        if len(text.encode()) > LONGEST_PASTE - len("𝄞".encode()):  # it was cut, perhaps within a character
            self._refusal = f"Too long: paste less than {LONGEST_PASTE // 1000} kB at a time"
        else:
            self._add(text.replace("\r\n", "\n").replace("\r", "\n"))

    def draw_page(self, frame: Frame) -> None:
        rows, cols = map(min, _LARGEST, frame.size)
        frame.focus(Size(rows, cols))
        explanation = wrap(self.question.explanation, max(cols - 2, 1))
        for y, line in enumerate(explanation):
            frame.put(y, 1, line)
        top, room = len(explanation), max(rows - len(explanation) - _TRIMMINGS, 1)
        lines = self._text.split("\n")
        frame.put(top, 1, self.question.prompt, "accent bold")
        frame.right(top, cols - 1, (plural(len(self._text.splitlines()), "line"), "faint"))
        frame.box(top + 1, 0, Size(room + 2, cols))
        for y, line in enumerate(lines[-room:], top + 2):
            shown = line[-cols:].replace("\t", " → ")
            while shown and width(shown) > cols - 4:  # a long line scrolls
                shown = shown[1:]
            frame.point(y, frame.put(y, 2, shown))
        frame.put(rows - 2, 1, self._refusal, "foe bold")
        frame.write(rows - 1, 1, legend(("^D", "done"), ("^U", "clear"), ("Esc", "cancel")))

    def _add(self, text: str) -> None:
        if len(self._text) + len(text) > self.question.limit:
            self._refusal = f"Too long: the limit is {self.question.limit:,} characters"
        else:
            self._text += text
