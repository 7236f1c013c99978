"""The screen of arcade hangman."""

import unicodedata

from parlour.core import font
from parlour.core.frame import DOUBLE, THIN, Frame, Piece, Size, legend
from parlour.core.keymap import ENTER, HELP, TYPE, HelpLine, KeyMap
from parlour.core.rules import Options
from parlour.core.screen import Remarks, Reply, Screen, Tune
from parlour.core.text import width
from parlour.games.hangman.gallows import gallows
from parlour.games.hangman.languages import A_TO_Z
from parlour.games.hangman.letters import letters_of
from parlour.games.hangman.rules import CHAIN, FULL, HIDDEN, NEXT, STREAK, HangmanView

fold = letters_of("en").fold
_PAGE = Size(22, 78)
_WORD_TOP = 11
_BIG_LETTERS = 12  # as many as fit
_AWARD_ROWS = 8
_WRONG = Tune(((155, 0.16),), bell=True)
_VICTORY = Tune(((523, 0.08), (659, 0.08), (784, 0.08), (1047, 0.2)), bell=True)
_HANGED = Tune(((392, 0.18), (311, 0.18), (262, 0.18), (196, 0.4)), bell=True)

KEYS = KeyMap(
    {
        "next": ENTER,
        "pause": ("Space",),
        "hint": ("Tab",),
        "help": HELP,
        "redraw": ("^L",),
        "quit": ("Esc",),
    },
    (
        HelpLine((), "guess a letter, of any alphabet", "a-z"),
        HelpLine(("next",), "the next word"),
        HelpLine(("pause",), "pause, or go on"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game and record the score"),
    ),
)


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter  # ß would become two


def _energy_tone(energy: int) -> str:
    if energy > 6:
        return "good"
    return "prize" if energy > 3 else "foe"


class HangmanScreen(Screen[HangmanView]):
    about = (
        "Guess the word, letter by letter. A wrong letter costs one energy, and at zero you hang. From the "
        "third correct letter in a row you are in chain mode, where each letter pays more than the last. The "
        "letters shown at the start are free: play them to build a chain.\n\n"
        "A victory pays letters x energy. A flawless word earns a bonus, and three or more in a row a streak "
        "bonus. Max is the most that this word can bring. In easy mode chains restore energy; in normal "
        "and hard, every second victory gives one point, and every sixth (hard: tenth) fills it."
    )

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, keys)
        self.sounds = not options.get("quiet")
        self._paused = False

    def act(self, view: HangmanView, verb: str, rest: str) -> Reply:
        if verb == "pause":
            self._paused = not self._paused
        if self._paused:
            return Reply()
        if view.solved:
            return Reply(NEXT) if verb == "next" else Reply()
        if verb != TYPE or len(rest) != 1:
            return Reply()
        letter = fold(rest)
        if letter and letter in view.hits + view.misses:
            return Reply(note=f"You have already played {_capital(letter)}")
        return Reply(letter)

    def hint(self, view: HangmanView, move: str) -> str:
        key = self.keys.name("next") if move == NEXT else _capital(move)
        return f"Hint: {key}"

    def tune(self, view: HangmanView) -> Tune | None:
        if not view.last:
            return None
        if view.hanged:
            return _HANGED
        if view.solved:
            return _VICTORY
        if view.last == "wrong":
            return _WRONG
        if view.chain < CHAIN:
            return Tune(((660, 0.06),))
        pitch = 784 * 2 ** (min(view.chain - CHAIN, 12) / 12)  # a semitone higher with each link
        return Tune(((pitch, 0.05), (pitch * 1.5, 0.09)))

    def needs(self, view: HangmanView) -> Size:
        return _PAGE

    def spare_rows(self, view: HangmanView, page: Size) -> range:
        return range(page.rows - 3, page.rows)

    def draw(self, view: HangmanView, remarks: Remarks, frame: Frame) -> None:
        frame.focus(Size(min(frame.size.rows, 24), _PAGE.cols))
        frame.write(0, 1, [("HANGMAN", "accent bold"), (f"  {view.mode}", "faint")])
        scores = (f"Score {view.score}", "bold"), (f"   Max {view.maximum}", "prize")
        frame.right(0, _PAGE.cols - 1, *scores, (" this word", "faint"))
        frame.put(1, 0, "─" * _PAGE.cols, "frame")
        frame.sketch(2, 3, gallows(lost=FULL - view.energy))
        self._draw_gauges(view, frame, 3, 23)
        self._draw_awards(view, frame, 3, 58)
        self._draw_word(view, frame)
        self._draw_letters(view, frame)
        first = self.offer("next", "next word") if view.solved else ("a-z", "guess")
        keys = map(self.offer, ("hint", "pause", "help", "quit"))
        frame.centre(frame.page.rows - 1, *remarks.line(first, *keys))

    def _draw_gauges(self, view: HangmanView, frame: Frame, top: int, left: int) -> None:
        tone = _energy_tone(view.energy)
        frame.put(top, left, f"Energy {view.energy}", f"{tone} bold")
        frame.write(top, left + 11, [("██" * view.energy, tone), ("░░" * (FULL - view.energy), "faint")])
        for y, name, count, goal in ((2, "Chain", view.chain, CHAIN), (4, "Streak", view.streak, STREAK)):
            style = "prize bold" if count >= goal else ""
            frame.put(top + y, left, f"{name} {count}", style)
            lamps = [("◆ " * min(count, 10), style or "you"), ("· " * (goal - count), "faint")]
            frame.write(top + y, left + 11, lamps)
        frame.put(top + 6, left, f"Victories {view.victories}")

    def _draw_awards(self, view: HangmanView, frame: Frame, top: int, left: int) -> None:
        awards = view.awards[-_AWARD_ROWS:]
        for row, (kind, amount) in enumerate(awards):
            tone = "good" if kind == "energy" else "prize"
            style = f"{tone} bold reverse" if row >= len(awards) - view.fresh else tone
            frame.put(top + row, left, f" {kind.capitalize():<9}{amount:>+8} ", style)

    def _draw_word(self, view: HangmanView, frame: Frame) -> None:
        if view.hanged:
            tone, title = "foe", "HANGED"
        elif view.solved:
            tone, title = "good", "SOLVED" if view.misses else "FLAWLESS"
        elif view.chain >= CHAIN:
            tone, title = "prize", f"CHAIN MODE x{view.chain}"
        else:
            tone, title = "foe" if view.last == "wrong" else "frame", ""
        frame.box(_WORD_TOP, 0, Size(8, _PAGE.cols), tone, DOUBLE if title else THIN)
        if title:
            frame.centre(_WORD_TOP, (f"  {title}  ", f"{tone} bold reverse"))
        if self._paused:
            frame.centre(
                _WORD_TOP + 3,
                (" PAUSED ", "prize bold reverse"),
                ("  ", ""),
                *legend(self.offer("pause", "go on")),
            )
            return
        letters: list[Piece] = []
        for shown, true in zip(view.mask, view.answer or view.mask, strict=True):
            style = tone if view.solved or (title and not view.hanged) else "you"
            missing = "foe" if view.hanged else "faint"
            if letters and unicodedata.category(true).startswith("M"):  # a sign stays on its letter
                letters[-1] = letters[-1][0] + true, letters[-1][1]
            else:
                letters.append((_capital(true), missing if shown == HIDDEN else f"{style} bold"))
        big = len(letters) <= _BIG_LETTERS and font.can_spell("".join(letter for letter, _ in letters))
        if big:
            self._draw_big(letters, frame)
        gap = " " if sum(width(letter) + 1 for letter, _ in letters) < _PAGE.cols - 2 else ""
        spelt = [piece for letter in letters for piece in (letter, (gap, ""))]
        frame.centre(_WORD_TOP + (6 if big else 3), *spelt[:-1])

    def _draw_big(self, letters: list[Piece], frame: Frame) -> None:
        left = (_PAGE.cols - 6 * len(letters)) // 2 + 1
        for place, (letter, style) in enumerate(letters):
            rows = font.banner(letter, "#") if frame.ascii_only else ["", *font.half_banner(letter)]
            for y, row in enumerate(rows):
                frame.put(_WORD_TOP + 1 + y, left + 6 * place + (5 - len(row)) // 2, row, style)

    def _draw_letters(self, view: HangmanView, frame: Frame) -> None:
        played = view.hits + view.misses
        if view.mask.isascii():
            unplayed = [("· ", "faint") if a in played else (f"{a.upper()} ", "") for a in A_TO_Z]
            frame.centre(_WORD_TOP + 8, *unplayed)
        pieces: list[Piece] = []
        for name, letters, tone in (
            ("Free", view.free, "you"),
            ("Right", view.hits, "good"),
            ("Wrong", view.misses, "foe"),
        ):
            if letters:
                gap = " " if len(played) < 24 else ""
                pieces += [(f"  {name} ", "faint"), (gap.join(map(_capital, letters)) + "  ", f"{tone} bold")]
        frame.centre(_WORD_TOP + 9, *pieces)
