"""The screen of arcade hangman."""

from parlour.core.frame import Frame, Piece, Size, legend
from parlour.core.keymap import ENTER, HELP, TYPE, HelpLine, KeyMap
from parlour.core.rules import Options
from parlour.core.screen import BoardData, Remarks, Reply, Screen, Tune
from parlour.games.hangman import drawing
from parlour.games.hangman.appearance import PLAIN, SMALL, label
from parlour.games.hangman.drawing import BOX_ROWS, BOX_TOP, COLUMNS
from parlour.games.hangman.pictures import balloons, gallows
from parlour.games.hangman.rules import CHAIN, FULL, GENTLE, NEXT, HangmanView
from parlour.games.hangman.words.languages import LANGUAGES, USUAL
from parlour.games.hangman.words.letters import script

_ROWS = 22  # without a clue, and with one row of letters
_MOST_ROWS = 24
_NO_LOCALE = " This terminal's locale cannot show all the letters: use a UTF-8 one "
_OCTAVE = 12  # semitones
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
        HelpLine((), "guess a letter, or click it", "a-z"),
        HelpLine(("next",), "the next word"),
        HelpLine(("pause",), "pause, or go on"),
        HelpLine(("hint",), "hint (the game is then unranked)"),
        HelpLine(("help",), "this help"),
        HelpLine(("redraw",), "redraw the screen"),
        HelpLine(("quit",), "end the game and record the score"),
    ),
    spells=True,
)


class HangmanScreen(Screen[HangmanView]):
    about = (
        "Guess the word, letter by letter. A wrong letter costs one energy, and at zero you lose. From the "
        "third correct letter in a row you are in chain mode, where each letter pays more than the last. The "
        "letters shown at the start are free: play them to build a chain.\n\n"
        "A solved word pays its letters times your energy. No mistake earns a bonus, and three such words "
        "in a row earn more. Max is the most that this word can bring. In easy mode chains give energy "
        "back. Otherwise every second word gives one, and every sixth (tenth in hard mode) fills it."
    )

    def __init__(self, options: Options, keys: KeyMap) -> None:
        super().__init__(options, keys)
        self.sounds = not options.get("quiet")
        self.gentle = options.get("picture") == GENTLE
        self.paused = False
        self.pupil = ""  # shown in place of the mode, so that a shared computer says whose game it has
        # Version 1 of the rules recorded nothing about a player's own list, so it may hold anything.
        own = "words" in options
        self.look = options.get("look", SMALL if own else PLAIN)
        self._scripts = options.get("scripts", "" if own else "Latin").split()

    def act(self, view: HangmanView, verb: str, rest: str) -> Reply:
        if verb == "pause":
            self.paused = not self.paused
        if self.paused:
            return Reply()
        if view.solved:
            return Reply(NEXT) if verb == "next" else Reply()
        if verb == TYPE and len(rest) == 1 and (letter := view.letters.fold(rest)):
            return self._guess(view, letter)
        return Reply()

    def _guess(self, view: HangmanView, letter: str) -> Reply:
        name = label(letter, view.letters)
        if letter in view.hits + view.misses:
            return Reply(note=f"You have already played {name}")
        if self._scripts and script(letter) not in self._scripts:
            return Reply(note=f"{name} is {script(letter)}, unlike these words: your layout may be wrong")
        return Reply(letter)

    def hint(self, view: HangmanView, move: str) -> str:
        return "Hint: go on to the next word" if move == NEXT else f"Hint: {label(move, view.letters)}"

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
        semitones = min(view.chain - CHAIN, _OCTAVE)  # one higher for each letter of the chain
        pitch = 784 * 2 ** (semitones / _OCTAVE)
        return Tune(((pitch, 0.05), (pitch * 1.5, 0.09)))  # and its fifth

    def needs(self, view: HangmanView) -> Size:
        more = len(drawing.clue_lines(view)) + len(drawing.alphabet_rows(view)) - 1
        return Size(min(_ROWS + more, _MOST_ROWS), COLUMNS)

    def spare_rows(self, view: HangmanView, page: Size) -> range:
        return range(BOX_TOP + BOX_ROWS + len(drawing.clue_lines(view)), page.rows)

    def draw(self, view: HangmanView, remarks: Remarks, frame: Frame) -> None:
        frame.focus(Size(min(frame.size.rows, _MOST_ROWS), COLUMNS))
        self._draw_heading(view, remarks, frame)
        over = view.hanged or view.done or remarks.abandoned
        if over and len(view.past) > 1:
            drawing.draw_past(frame, view)
        else:
            picture = balloons if self.gentle else gallows
            frame.sketch(2, 3, picture(lost=FULL - view.energy))
            drawing.draw_gauges(frame, view, 3, 23)
            drawing.draw_awards(frame, view, 3, 58)
        y = self._draw_word(view, frame)
        y = drawing.draw_alphabet(frame, view, y)
        last = frame.page.rows - 1
        if y < last:  # a long clue over a long alphabet leaves no row for this
            drawing.draw_played(frame, view, y)
        first = self.legend_key("next", "next word") if view.solved else ("a-z", "guess")
        keys = map(self.legend_key, ("hint", "pause", "help", "quit"))
        end = frame.centre(last, *remarks.line(first, *keys))
        if remarks.note:  # it is the news, so a screen reader should say it
            frame.point(last, end)

    def describe(self, view: HangmanView, remarks: Remarks) -> BoardData:
        from parlour.games.hangman.description import describe

        paused = self.paused and not view.answer
        state, tone = ("PAUSED", "prize") if paused else self._state(view)
        about = self._about(view)
        return describe(view, paused=paused, about=about, gentle=self.gentle, state=state, tone=tone)

    def _about(self, view: HangmanView) -> str:
        facts = [self.pupil or view.mode]
        if view.language != USUAL:
            facts.append(LANGUAGES[view.language].name)
        if view.total > 1:
            facts.append(f"{view.victories}/{view.total}")
        return " · ".join(facts)

    def _draw_heading(self, view: HangmanView, remarks: Remarks, frame: Frame) -> None:
        frame.write(0, 1, [("HANGMAN  ", "accent bold"), (self._about(view), "faint"), *remarks.tags()])
        scores = (f"Score {view.score}", "bold"), (f"   Max {view.maximum}", "prize")
        frame.right(0, COLUMNS - 1, *scores, (" this word", "faint"))
        frame.put(1, 0, "─" * COLUMNS, "frame")
        if frame.ascii_only and self.look != PLAIN:
            frame.centre(1, (_NO_LOCALE, "foe bold"))

    def _draw_word(self, view: HangmanView, frame: Frame) -> int:
        """Draw the word in its box, and return the row after the box."""
        title, tone = self._state(view)
        after = drawing.draw_box(frame, view, tone, title)
        if self.paused and not view.answer:
            going_on = legend(self.legend_key("pause", "go on"))
            end = frame.centre(BOX_TOP + 3, (" PAUSED ", "prize bold reverse"), ("  ", ""), *going_on)
            frame.point(BOX_TOP + 3, end)
        else:
            found = tone if tone in ("good", "prize") else "you"
            drawing.draw_word(frame, view, found, big=self.look != SMALL)
        return after

    def _state(self, view: HangmanView) -> Piece:
        """Return the title of the word's box, and its tone."""
        if view.hanged:
            return "OUT OF ENERGY" if self.gentle else "HANGED", "foe"
        if view.solved:
            return "SOLVED" if view.misses else "FLAWLESS", "good"
        if view.answer:  # the player has quit
            return "THE WORD WAS", "accent"
        if view.chain >= CHAIN:
            return f"CHAIN MODE x{view.chain}", "prize"
        return "", "foe" if view.last == "wrong" else "frame"
