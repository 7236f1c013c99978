"""One position of dots to solve: the learner plays a whole turn, and each line of it must keep the win."""

from collections.abc import Callable

from parlour.app.visit import Visit
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.pages import BACK, Help, Offer, Play, Text
from parlour.core.screen import Remarks
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.reasons import YOU, why_bad, why_good
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView, Line, move_for
from parlour.games.dots.screen import DotsScreen

_LEARNER = 0  # their seat
_SECONDS = 30  # a limit that these small positions never come near
_WITHOUT = "save", "talk"
_ABOUT = (
    "Play one whole turn, and keep the win. A line that loses, or wastes a box, is marked with x, "
    "and you try again. A puzzle that is solved with a hint does not count."
)


def solve(
    visit: Visit, judge: Judge, view: DotsView, task: str, tag: str, on_solved: Callable[[bool], None]
) -> bool:
    """Set an exercise, and say whether the learner wants the next.

    `on_solved` is told at once, with whether there was a hint, since they may leave at the very next page.
    """
    screen = visit.screen(GAME, {"exercise": True})
    assert isinstance(screen, DotsScreen)
    screen.point_at_an_open_line(view)
    asked = remarks = Remarks(talk=(task,), tag=tag)
    hinted = False
    while True:
        action = visit.decide(Play(screen, view, screen.keys, remarks, kept=True, without=_WITHOUT))
        verb, _, rest = action.partition(" ")
        remarks = asked
        if verb in ("quit", "talk"):  # the second is Esc, which leaves everywhere else
            return False
        if verb == "help":
            visit.decide(_help(screen))
            continue
        if verb == "hint":
            hinted = True
            remarks = asked._replace(note=screen.hint(view, move_for(_best(judge, view))))
            continue
        reply = screen.act(view, verb, rest)
        if not reply.move:
            remarks = asked._replace(note=reply.note)
            continue
        line = facts.line_of(reply.move)
        after = facts.after(view, line)
        if not judge.accepts(view, line):
            remarks = asked._replace(talk=(_objection(judge, view, line),), marks={reply.move: "played"})
        elif after.turn == _LEARNER and after.open_lines():
            view = after
        else:
            on_solved(hinted)
            margin = judge.margin(after, _LEARNER)
            praise = f"Yes: {why_good(view, line)}. With best play you now win by {margin}."
            done = Text("Solved!", (Offer("next", "next", ENTER), Offer(BACK, "back", LEAVE)))
            page = Play(
                screen,
                after._replace(seat=None),
                screen.keys,
                asked._replace(talk=(praise,)),
                kept=True,
                question=done,
            )
            return visit.decide(page) == "next"


def _help(screen: DotsScreen) -> Help:
    """The game's help, with other words for the hint and for quitting: nothing is ranked or kept here."""
    keys = screen.keys.help((*_WITHOUT, *screen.without, "hint", "quit"))
    own = [(screen.keys.name("hint"), "hint"), (screen.keys.name("quit"), "leave")]
    return Help("Exercise", _ABOUT, [*keys, *own])


def _best(judge: Judge, view: DotsView) -> Line:
    line = judge.best(view, _SECONDS)
    assert line is not None
    return line


def _objection(judge: Judge, view: DotsView, line: Line) -> str:
    outlook = judge.outlook(facts.after(view, line), _SECONDS)
    return f"{why_bad(view, line, _best(judge, view), YOU, outlook)} Try again."
