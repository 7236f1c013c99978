"""The analysis board: play either side of any position, while the margin of each open line is proved."""

from collections.abc import Iterator
from functools import partial

from parlour.app.dots.analyst import Analyst
from parlour.app.dots.fair_play import Embargo
from parlour.app.dots.sharing import share
from parlour.app.visit import Visit
from parlour.core.keymap import HelpLine
from parlour.core.pages import AWAY, Help, Offer, Play
from parlour.core.screen import Remarks
from parlour.core.slideshow import sought
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.judge import Stopped
from parlour.games.dots.coach.reasons import capitalised, fate, prospects
from parlour.games.dots.coach.transcript import Transcript
from parlour.games.dots.coach.variations import Variations, toggled
from parlour.games.dots.engine.clock import Clock
from parlour.games.dots.game import GAME
from parlour.games.dots.rules import DotsView, Line, move_for
from parlour.games.dots.screen import DotsScreen

_FOR_A_QUICK_PROOF = 0.1  # seconds, before an estimate is made instead
_FOR_AN_ESTIMATE = 0.3
_FOR_QUICK_LINES = 1.0  # such as large gifts, before the position itself, whose proof shows the best lines
_KEYS = {
    "back": (",", "Backspace", "^H", "PgUp"),
    "forward": (".", "PgDn"),
    "start": ("Home",),
    "end": ("End",),
    "best": ("Tab",),
    "return": ("r",),
    "setup": ("p",),
    "swap": ("t",),
    "clear": ("0",),
    "share": ("S",),
    "quit": ("Q", "Esc"),
}
_HELP = (
    HelpLine(("back", "forward"), "one move back, or on", ",  ."),
    HelpLine(("start", "end"), "the first position, or the last"),
    HelpLine(("best",), "draw a best line, once one is proved"),
    HelpLine(("return",), "return from a variation to the main line"),
    HelpLine(("setup",), "begin or finish setting up a position"),
    HelpLine(("swap", "clear"), "in setting up: change who is to move; clear the board", "t  0"),
    HelpLine(("share",), "share the game or the position"),
    HelpLine(("quit",), "leave"),
)
_OF_THE_GAME = "arrow-left", "draw", "chains", "coordinates"  # the game's lines of help that hold here too
_ONLY_IN_A_GAME = "undo", "hint", "save", "talk"
_ONLY_IN_SETTING_UP = "swap", "clear"
_NOT_IN_SETTING_UP = "back", "forward", "start", "end", "best", "return"
_ABOUT = (
    "Draw lines for either side. The number on an open line is the margin by which the player to move "
    "ends the game, after that line and with best play. The best lines stand out. A line with no number "
    "is not proved."
)
_COMMON_BUTTONS = (
    Offer("chains", "Chains"),
    Offer("coordinates", "Labels"),
    Offer("share", "Share"),
    Offer("help", "Help"),
    Offer("quit", "Leave"),
)
_BUTTONS = (
    Offer("back", "Back"),
    Offer("forward", "On"),
    Offer("best", "Best"),
    Offer("setup", "Set up"),
    Offer("return", "Return"),
    *_COMMON_BUTTONS,
)
_DRAFT_BUTTONS = (
    Offer("setup", "Done"),
    Offer("swap", "Other side"),
    Offer("clear", "Clear"),
    *_COMMON_BUTTONS,
)


def analyse(visit: Visit, game: Transcript, ply: int, analyst: Analyst) -> None:
    board = _AnalysisBoard(visit, game, ply, analyst)
    try:
        visit.run(board)
    finally:
        analyst.stop()


class _Findings:
    """What is known of one position. The analyst's thread fills it in."""

    def __init__(self) -> None:
        self.refusal = ""
        self.margin: int | None = None  # of the mover
        self.chance: float | None = None  # of the first seat
        self.margins: dict[Line, int] = {}


class _AnalysisBoard:
    def __init__(self, visit: Visit, game: Transcript, ply: int, analyst: Analyst) -> None:
        self.over = False
        self._visit = visit
        self._analyst = analyst
        self._embargo = Embargo(visit)
        screen = visit.screen(GAME, {"hotseat": True, "exercise": True})
        assert isinstance(screen, DotsScreen)
        self._screen = screen
        lines = tuple(line for line in screen.keys.lines if line.actions[0] in _OF_THE_GAME)
        self._keys = screen.keys_with(_KEYS, (*lines, *_HELP))
        self._line = Variations(game, ply)
        self._draft: DotsView | None = None  # the position that is being set up
        self._findings = _Findings()
        self._studied: DotsView | None = None  # the position that they are of
        self._note = game.doubt
        if not facts.is_over(self._line.position):
            screen.point_at_an_open_line(self._line.position)

    def advance(self, now: float) -> None:
        wanted = None if self._draft else self._line.position
        if wanted is not self._studied:
            self._studied, self._findings = wanted, _Findings()
            self._analyst.stop()
            if wanted:
                so_far = self._line.positions[: self._line.ply + 1]
                self._analyst.start(partial(self._study, so_far, self._findings))

    def act(self, action: str, now: float) -> None:
        verb, _, rest = action.partition(" ")
        if action in ("", AWAY) or verb in self._without():
            return
        self._note = ""
        line = self._line
        if verb == "quit":
            self.over = True
        elif verb == "help":
            self._visit.decide(Help("Analysis", _ABOUT, self._keys.help()))
        elif verb == "share":
            share(self._visit, Transcript(self._draft) if self._draft else line.shown, self._view())
        elif verb == "setup":
            self._begin_or_finish_setting_up()
        elif self._draft:
            self._draft = self._edited(self._draft, verb, rest)
        elif (ply := sought(action, line.ply, len(line.shown.lines))) is not None:
            line.ply = ply
        elif verb == "return":
            line.leave_the_variation()
        elif verb == "best":
            self._play_the_best()
        elif chosen := self._line_chosen(verb, rest):
            line.play(chosen)

    def page(self) -> Play:
        draft = self._draft
        # Copied, since the analyst's thread adds to them.
        margins = {move_for(line): margin for line, margin in self._findings.margins.copy().items()}
        legend = "p done · t other side · 0 clear" if draft else ", . step · Tab best · p set up · S share"
        remarks = Remarks(
            note=self._note,
            talk=self._words(),
            caption="Set up" if draft else "Analysis",
            caption_keys=f"{legend} · ? help · Q leave",
            marks={move: "better" for move, margin in margins.items() if margin == self._findings.margin},
            margins=margins,
        )
        return Play(
            self._screen,
            self._view(),
            self._keys,
            remarks,
            kept=True,
            buttons=_DRAFT_BUTTONS if draft else _BUTTONS,
            without=self._without(),
            progress=None if draft else (self._line.ply, len(self._line.shown.lines)),
        )

    def _study(self, positions: list[DotsView], findings: _Findings, cancelled: Stopped) -> Iterator[None]:
        view, judge = positions[-1], self._analyst.judge
        findings.refusal = self._embargo.refusal(positions)
        if findings.refusal:
            return
        clock = Clock(self._analyst.seconds)

        def within(seconds: float) -> Stopped:
            part = Clock(seconds)
            return lambda: cancelled() or clock.is_up() or part.is_up()

        def prove_lines(stopped: Stopped) -> Iterator[None]:
            for line, margin in judge.margins(view, stopped):
                findings.margins[line] = margin
                yield

        findings.margin = judge.margin(view, view.turn, within(_FOR_A_QUICK_PROOF))
        if findings.margin is None and not cancelled():
            findings.chance = judge.chance(view, _FOR_AN_ESTIMATE)
            if findings.chance is None:  # what is too open for an estimate is far from any proof
                return
            yield
            yield from prove_lines(within(_FOR_QUICK_LINES))
            findings.margin = judge.margin(view, view.turn, within(clock.seconds))
        yield
        yield from prove_lines(within(clock.seconds))

    def _view(self) -> DotsView:
        view = self._draft or self._line.position
        return view._replace(seat=view.turn)

    def _without(self) -> tuple[str, ...]:
        if self._draft:
            return (*_ONLY_IN_A_GAME, *_NOT_IN_SETTING_UP)
        is_main = self._line.branch is None
        return (*_ONLY_IN_A_GAME, *_ONLY_IN_SETTING_UP, *(["return"] if is_main else []))

    def _line_chosen(self, verb: str, rest: str) -> Line | None:
        """Pass an action to the screen, which moves its cursor or answers with a line."""
        reply = self._screen.act(self._view(), verb, rest)
        self._note = reply.note
        return facts.line_of(reply.move) if reply.move else None

    def _play_the_best(self) -> None:
        findings = self._findings
        if best := [line for line, margin in findings.margins.copy().items() if margin == findings.margin]:
            self._line.play(best[0])
        else:
            self._note = "No line is proved to be the best"

    def _begin_or_finish_setting_up(self) -> None:
        position = self._line.position
        if self._draft is None:
            self._draft = position._replace(last_turns=((), ()), again=False)
        else:
            # A position that is unchanged keeps the game that it came from.
            if self._draft != position._replace(last_turns=((), ()), again=False):
                self._line = Variations(Transcript(self._draft))
            self._draft = None
        self._screen.erases = self._draft is not None

    def _edited(self, draft: DotsView, verb: str, rest: str) -> DotsView:
        if verb == "swap":
            return draft._replace(turn=1 - draft.turn)
        if verb == "clear":
            return facts.position(draft.rows, draft.cols, frozenset(), draft.players)
        line = self._line_chosen(verb, rest)
        return toggled(draft, line) if line else draft

    def _words(self) -> tuple[str, ...]:
        if self._draft:
            return (
                "Choose a line to draw it or to erase it. A box that is closed goes to the player to move.",
            )
        line = self._line
        where = f"After move {line.ply}" if line.ply else "The start"
        if line.branch is not None and line.ply > line.branch:
            where += f", in a variation from move {line.branch + 1}"
            if self._visit.front.keyboard:
                where += "; r returns"
        return f"{where}.", self._verdict()

    def _verdict(self) -> str:
        view, findings = self._line.position, self._findings
        is_busy = self._analyst.is_busy()
        if findings.refusal:
            return findings.refusal
        if facts.is_over(view):
            return "The game is over."
        if findings.margin is None and findings.chance is None:
            return "Thinking..." if is_busy else "This is too early for a proof or an estimate."
        if findings.margin is None and findings.chance is not None:
            estimate = f"Estimate, not a proof: {prospects(findings.chance, view.players)}."
            return f"{estimate} Thinking..." if is_busy else estimate
        verdict = f"{capitalised(view.players[view.turn])} {fate(findings.margin or 0)} with best play."
        unproved = len(view.open_lines()) - len(findings.margins)
        if not unproved:
            return verdict
        return f"{verdict} Lines {'still to prove' if is_busy else 'not proved in time'}: {unproved}."
