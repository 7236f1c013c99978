"""One position of dots to solve. Each line that the learner draws must keep the win."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from parlour.app.dots.analyst import Abandoned, Analyst
from parlour.app.visit import Visit
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Help, Offer, Play, Text
from parlour.core.rules import COMPUTER
from parlour.core.screen import Remarks
from parlour.core.slideshow import Slideshow
from parlour.games.dots.coach import facts, reasons
from parlour.games.dots.coach.judge import Comparison, Stopped
from parlour.games.dots.coach.reasons import YOU, Names
from parlour.games.dots.coach.refutation import refutation
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView, Line, move_for
from parlour.games.dots.screen import DotsScreen

T = TypeVar("T")
_PACE = 0.25  # seconds between the computer's lines, so that the eye can follow
_WITHOUT = "save", "talk"
_AFTERWARDS = Offer("next", "next", ENTER), Offer(BACK, "back", LEAVE)
_BUTTONS = (
    Offer("why", "See why"),
    Offer("chains", "Chains"),
    Offer("hint", "Hint"),
    Offer("help", "Help"),
    Offer("quit", "Quit"),
)
_ABOUT = (
    "Keep the win with every line. One that loses is marked with x, and you try again. A lesson ends with "
    "your turn, and there you may waste no box. A puzzle is played until you have most of the boxes."
)


class Task(NamedTuple):
    view: DotsView  # the learner has its seat, and is to move
    text: str
    tag: str
    # Each is told at once, since the learner may leave at the very next page.
    on_solved: Callable[[bool], str]  # with whether there was a slip. What it returns is said to them.
    on_slip: Callable[[], None] = lambda: None  # at the first mistake or hint
    to_the_win: bool = False  # against best defence, and not for one turn


def solve(visit: Visit, analyst: Analyst, task: Task) -> bool:
    """Set an exercise, and say whether the learner wants the next."""
    try:
        return _Exercise(visit, analyst, task).run()
    except Abandoned:
        return False


class _Exercise:
    def __init__(self, visit: Visit, analyst: Analyst, task: Task) -> None:
        self._visit = visit
        self._analyst = analyst
        self._judge = analyst.judge
        self._task = task
        self._view = task.view
        self._learner = task.view.turn
        screen = visit.screen(GAME, {"exercise": True})
        assert isinstance(screen, DotsScreen)
        self._screen = screen
        screen.point_at_an_open_line(task.view)
        self._keys = screen.keys_with({"why": ("v",)}, screen.keys.lines)
        self._asked = Remarks(talk=(task.text,), tag=task.tag)
        self._has_slipped = False

    def run(self) -> bool:
        before = self._view
        while not self._is_solved():
            if self._view.turn == self._learner:
                before, line = self._view, self._a_good_line()
            else:
                line = self._think(lambda stopped: self._judge.best(self._view, stopped))
                self._pause()
            self._view = facts.after(self._view, line)
        said = self._task.on_solved(self._has_slipped)
        if self._task.to_the_win:
            praise = Remarks(
                talk=("You have most of the boxes, so the game is won.", said), tag=self._task.tag
            )
        else:
            praise = self._praise(before, line)
        page = self._page(praise)._replace(
            view=self._view._replace(seat=None), question=Text("Solved!", _AFTERWARDS)
        )
        return self._visit.decide(page) == "next"

    def _is_solved(self) -> bool:
        view = self._view
        if self._task.to_the_win:
            return 2 * view.scores[self._learner] > view.rows * view.cols
        return view.turn != self._learner or facts.is_over(view)

    def _a_good_line(self) -> Line:
        """Let the learner try until they draw a line that will do."""
        view, remarks = self._view, self._asked
        mistake: Comparison | None = None  # the last one
        names = Names(YOU, COMPUTER)
        while True:
            action = self._visit.decide(self._page(remarks, can_show_why=mistake is not None))
            verb, _, rest = action.partition(" ")
            remarks = remarks._replace(note="")
            if verb in ("quit", "talk"):  # the second is Esc, which leaves everywhere else
                raise Abandoned
            if verb == "help":
                self._visit.decide(self._help())
            elif verb == "why" and mistake:
                self._visit.run(Slideshow(self._screen, refutation(mistake, names)))
            elif verb == "hint":
                self._slip()
                best = self._think(lambda stopped: self._judge.best(view, stopped))
                remarks = self._asked._replace(note=self._screen.hint(view, move_for(best)))
            elif not (reply := self._screen.act(view, verb, rest)).move:
                remarks = remarks._replace(note=reply.note)
            elif self._will_do(line := facts.line_of(reply.move)):
                return line
            else:
                self._slip()
                mistake = self._compare(view, line)
                said = f"With best play this line {reasons.fate(mistake.worse.margin)}."
                remarks = self._asked._replace(
                    talk=tuple(filter(None, (said, reasons.reason(mistake, names)))),
                    marks={reply.move: "played"},
                )

    def _will_do(self, line: Line) -> bool:
        view = self._view
        margin = self._margin(facts.after(view, line))
        may_waste = self._task.to_the_win or not facts.on_offer(view)
        return margin > 0 and (may_waste or margin == self._margin(view))

    def _praise(self, view: DotsView, line: Line) -> Remarks:
        """Say what the turn's last line has won, and set it against the likeliest line that is worse."""
        margin = self._margin(self._view)
        praise = self._asked._replace(talk=(f"Yes: with best play you now win by {margin}.",))
        tempting = dict.fromkeys([*facts.obvious(view), *facts.by_appeal(view)])
        worse = next((each for each in tempting if self._margin(facts.after(view, each)) <= 0), None)
        if worse is None:
            return praise
        comparison, names = self._compare(view, worse, line), Names(YOU, COMPUTER, "the line at x", "yours")
        why = reasons.reason(comparison, names) or f"The line at x {reasons.fate(comparison.worse.margin)}."
        return praise._replace(talk=(*praise.talk, why), marks={move_for(worse): "played"})

    def _slip(self) -> None:
        if not self._has_slipped:
            self._has_slipped = True
            self._task.on_slip()

    def _pause(self) -> None:
        if self._visit.decide(self._page(self._asked), _PACE) in ("quit", "talk"):
            raise Abandoned

    def _margin(self, view: DotsView) -> int:
        return self._think(lambda stopped: self._judge.margin(view, self._learner, stopped))

    def _compare(self, view: DotsView, worse: Line, better: Line | None = None) -> Comparison:
        return self._think(lambda stopped: self._judge.compare(view, worse, better, stopped))

    def _think(self, question: Callable[[Stopped], T | None]) -> T:
        return self._analyst.answer(question, self._page(self._asked._replace(note="Thinking...")))

    def _page(self, remarks: Remarks, can_show_why: bool = False) -> Play:
        if can_show_why:
            remarks = remarks._replace(
                caption="Try again", caption_keys="v see why · Space draw · Tab hint · ? help · Q quit"
            )
        without = _WITHOUT if can_show_why else (*_WITHOUT, "why")
        return Play(
            self._screen, self._view, self._keys, remarks, kept=True, buttons=_BUTTONS, without=without
        )

    def _help(self) -> Help:
        """The game's help, with other words for the hint and for quitting: nothing is ranked or kept here."""
        keys = self._keys.help((*_WITHOUT, *self._screen.without, "hint", "quit"))
        own = {"why": "step through what follows a mistake", "hint": "hint", "quit": "leave"}
        return Help(
            "Exercise", _ABOUT, [*keys, *((self._keys.name(action), does) for action, does in own.items())]
        )
