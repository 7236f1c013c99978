"""The parts of hangman's screen, on a page of 78 columns."""

from parlour.core import font
from parlour.core.frame import DOUBLE, THIN, Frame, Piece, Size
from parlour.core.keymap import TYPE
from parlour.core.text import clip, plural, width, wrap
from parlour.games.hangman.appearance import ROW, columns, label
from parlour.games.hangman.rules import CHAIN, FULL, HIDDEN, STREAK, HangmanView, Past
from parlour.games.hangman.words.letters import is_sign

COLUMNS = 78
BOX_TOP = 11  # the word's box; the picture, the gauges and the awards are above it
BOX_ROWS = 8  # without a clue
_TOP = 2  # the first row under the heading
_BIG_PITCH = 6  # columns for a big letter, and the gap after it
_BIG_LETTERS = 12  # as many as fit
_AWARD_ROWS = 8
_MOST_LAMPS = 10
_GAUGE_LABEL = 11  # columns


def draw_gauges(frame: Frame, view: HangmanView, top: int, left: int) -> None:
    tone = _energy_tone(view.energy)
    frame.put(top, left, f"Energy {view.energy}", f"{tone} bold")
    bar = [("██" * view.energy, tone), ("░░" * (FULL - view.energy), "faint")]
    frame.write(top, left + _GAUGE_LABEL, bar)
    for y, name, count, goal in ((2, "Chain", view.chain, CHAIN), (4, "Streak", view.streak, STREAK)):
        style = "prize bold" if count >= goal else ""
        frame.put(top + y, left, f"{name} {count}", style)
        lamps = [("◆ " * min(count, _MOST_LAMPS), style or "you"), ("· " * (goal - count), "faint")]
        frame.write(top + y, left + _GAUGE_LABEL, lamps)
    frame.put(top + 6, left, f"Victories {view.victories}")


def _energy_tone(energy: int) -> str:
    if energy > FULL * 2 // 3:
        return "good"
    return "prize" if energy > FULL // 3 else "foe"


def draw_awards(frame: Frame, view: HangmanView, top: int, left: int) -> None:
    awards = view.awards[-_AWARD_ROWS:]
    for row, (kind, amount) in enumerate(awards):
        tone = "good" if kind == "energy" else "prize"
        style = f"{tone} bold reverse" if row >= len(awards) - view.fresh else tone
        frame.put(top + row, left, f" {kind.capitalize():<9}{amount:>+8} ", style)


def draw_past(frame: Frame, view: HangmanView) -> None:
    """Draw the words of a list and how each went, in the room above the box."""
    rows = BOX_TOP - _TOP
    longest = max(width(each.word) for each in view.past)
    pitch = longest + len("  not found  ")
    room = rows * max(COLUMNS // pitch, 1)
    shown = list(view.past)
    if len(shown) > room:  # those that went worst matter most
        shown = sorted(shown, key=lambda each: (each.solved, -each.misses))[:room]
        frame.centre(_TOP - 1, (f" The {room} hardest words ", "accent"))
    across = (len(shown) + rows - 1) // rows
    left = max((COLUMNS - across * pitch) // 2 + 1, 0)
    top = _TOP + max(rows - len(shown), 0) // 2
    for index, each in enumerate(shown):
        column, row = divmod(index, rows)
        frame.put(top + row, left + column * pitch, each.word, "bold")
        frame.put(top + row, left + column * pitch + longest + 2, *verdict(each))


def verdict(word: Past) -> Piece:
    if not word.solved:
        return "not found", "foe"
    if word.misses:
        return plural(word.misses, "miss", "misses"), "prize"
    return "flawless", "good"


def clue_lines(view: HangmanView) -> list[str]:
    if not view.clue:
        return []
    room = COLUMNS - 4  # inside the box
    first, *rest = wrap(view.clue, room)
    return [first, clip(" ".join(rest), room)] if rest else [first]


def draw_box(frame: Frame, view: HangmanView, tone: str, title: str) -> int:
    """Draw the word's box with its clue, but not the word. Return the row after the box."""
    clue = clue_lines(view)
    rows = BOX_ROWS + len(clue)
    frame.box(BOX_TOP, 0, Size(rows, COLUMNS), tone, DOUBLE if title else THIN)
    if title:
        frame.centre(BOX_TOP, (f"  {title}  ", f"{tone} bold reverse"))
    for y, line in enumerate(clue, BOX_TOP + BOX_ROWS - 1):
        frame.centre(y, (line, "accent"))
    return BOX_TOP + rows


def draw_word(frame: Frame, view: HangmanView, tone: str, big: bool) -> None:
    """Draw the word, and rest the cursor on it so that a screen reader says it."""
    shown = cells(view, tone)
    text = "".join(letter for letter, _ in shown)
    y = BOX_TOP + 3
    if big and len(shown) <= _BIG_LETTERS and font.can_spell(text):
        _draw_big(frame, shown)
        y = BOX_TOP + 6
    gap = " " if width(text) + len(shown) < COLUMNS - 2 else ""
    spelt = [piece for cell in shown for piece in (cell, (gap, ""))][:-1]
    end = frame.centre(y, *spelt)
    frame.point(y, end - sum(width(letter) for letter, _ in spelt))


def cells(view: HangmanView, tone: str) -> list[Piece]:
    """Return each letter of the word with its style. Once the word is over, those never found stand out."""
    missing = "foe" if view.answer else "faint"
    pieces: list[Piece] = []
    for shown, true in zip(view.mask, view.answer or view.mask, strict=True):
        if pieces and is_sign(true):  # a sign stays on its letter
            letter, style = pieces.pop()
            pieces.append((letter + true, style))
        else:
            pieces.append((view.letters.capital(true), missing if shown == HIDDEN else f"{tone} bold"))
    return pieces


def _draw_big(frame: Frame, cells: list[Piece]) -> None:
    left = (COLUMNS - _BIG_PITCH * len(cells)) // 2 + 1
    for index, (letter, style) in enumerate(cells):
        rows = font.banner(letter, "#") if frame.ascii_only else font.half_letter(letter)
        margin = (_BIG_PITCH - 1 - len(rows[0])) // 2
        for y, row in enumerate(rows, BOX_TOP + 1):
            frame.put(y, left + _BIG_PITCH * index + margin, row, style)


def alphabet_rows(view: HangmanView) -> list[str]:
    if columns(view.alphabet, view.letters) <= ROW:
        return [view.alphabet]
    half = len(view.alphabet) // 2
    return [view.alphabet[:half], view.alphabet[half:]]


def draw_alphabet(frame: Frame, view: HangmanView, top: int) -> int:
    """Draw the letters that are left, each as a button. Return the row after them."""
    played = view.hits + view.misses
    rows = alphabet_rows(view)
    for y, row in enumerate(rows, top):
        x = (COLUMNS - columns(row, view.letters)) // 2
        for letter in row:
            text = label(letter, view.letters)
            room = width(text) + 1
            if letter in played:
                frame.put(y, x, "·", "faint")
            else:
                frame.put(y, x, text)
                frame.button(y, x, room, f"{TYPE} {letter}")
            x += room
    return top + len(rows)


def draw_played(frame: Frame, view: HangmanView, y: int) -> None:
    kinds = (("Free", view.free, "you"), ("Right", view.hits, "good"), ("Wrong", view.misses, "foe"))
    names = len("  Free   Right   Wrong   ")
    roomy = names + columns(view.free + view.hits + view.misses, view.letters) <= COLUMNS
    gap = " " if roomy else ""
    pieces: list[Piece] = []
    for name, letters, tone in kinds:
        if letters:
            labels = gap.join(label(letter, view.letters) for letter in letters)
            pieces += [(f"  {name} ", "faint"), (f"{labels}  ", f"{tone} bold")]
    frame.centre(y, *pieces)
