"""Dots: its declaration."""

from collections.abc import Callable

from parlour.core.game import Benchmark, Choices, DailySpec, Demo, Effort, GameSpec
from parlour.core.match import Match
from parlour.core.rules import COMPUTER, Bot, Options, Setup
from parlour.core.scores import BAD, MINE, Leaderboard, Result
from parlour.core.slideshow import Slide
from parlour.games.dots.choices import choices_of, prepare
from parlour.games.dots.practice_rules import LADDER, Practice, next_rung, rung_of
from parlour.games.dots.rules import LEVELS, VERSION, Dots, DotsView
from parlour.games.dots.screen import KEYS, DotsScreen

_LEADERBOARDS = {level: Leaderboard(f"level-{level}", f"Level {level}") for level in LEVELS}


def _rules(setup: Setup) -> Dots | Practice:
    can_undo = setup.options.get("practice") or setup.options.get("hotseat")
    return Practice(setup) if can_undo else Dots(setup)


def _bot(options: Options, effort: Effort) -> Bot:
    return _computer({"level": LEVELS[-1]}, effort)


def _computer(options: Options, effort: Effort) -> Bot:
    from parlour.games.dots.bot import computer
    from parlour.games.dots.coach.practice import SparringPartner

    if options.get("practice"):
        return SparringPartner(LADDER[rung_of(options.get("rung"))], effort)
    return computer(options["level"], effort)


def _coach(match: Match, effort: Effort) -> Callable[[str], str]:
    if not match.setup.options.get("practice"):
        return lambda move: ""
    from parlour.games.dots.coach.practice import Coach

    return Coach(match, effort)


def _refute(match: Match, effort: Effort, move: str) -> list[Slide]:
    from parlour.games.dots.coach.practice import refute

    return refute(match, effort, move)


def _learn(match: Match) -> Choices:
    options = match.setup.options
    if not options.get("practice") or match.quitter:
        return {}
    margin = _result(match, match.setup.people[0]).score
    return {"rung": next_rung(rung_of(options.get("rung")), margin)}


def _squares(match: Match) -> str:
    """Return a square for each box, coloured by who won it, in the order taken and not as they lie."""
    view: DotsView = match.rules.view(match.setup.people[0])
    return "".join(MINE if seat == view.seat else BAD for seat in view.boxes.values())


def _figures(view: DotsView) -> dict[str, float]:
    assert view.seat is not None
    mine, theirs = view.scores[view.seat], view.scores[1 - view.seat]
    return {"won": mine > theirs, "drawn": mine == theirs, "lost": mine < theirs}


def _result(match: Match, player: str) -> Result:
    view: DotsView = match.rules.view(player)
    seat = view.players.index(player)
    mine, theirs = view.scores[seat], view.scores[1 - seat]
    finished = mine + theirs == view.rows * view.cols
    if finished:
        outcome = f"{_outcome(mine, theirs)} "
    elif match.setup.daily and match.quitter:  # or else quitting early would rank above losing narrowly
        outcome = "conceded "
        theirs = view.rows * view.cols - mine
    elif match.setup.options.get("remote") and match.quitter:
        outcome = "conceded at " if match.quitter == player else "won by concession at "
    else:
        outcome = "stopped at " if match.quitter else ""
    summary = f"{outcome}{mine}:{theirs}"
    details: dict[str, int | str] = {"Boxes": f"{mine}:{theirs}", "Board": f"{view.rows}x{view.cols}"}
    won = finished and mine > theirs
    if COMPUTER not in view.players:
        return Result(mine - theirs, f"{summary} against {view.players[1 - seat]}", (), details, won)
    if match.setup.options.get("practice"):
        return Result(mine - theirs, f"{summary} in practice", (), details, won)
    level = match.setup.options["level"]
    story = f"You {_outcome(mine, theirs) if finished else 'gave up'} against level {level}."
    leaderboards = (_LEADERBOARDS[level],) if won else ()
    return Result(
        mine - theirs,
        f"{summary} against level {level}",
        leaderboards,
        details,
        won,
        story,
        f"{mine}:{theirs}",
    )


def _outcome(mine: int, theirs: int) -> str:
    if mine == theirs:
        return "drew"
    return "won" if mine > theirs else "lost"


GAME = GameSpec(
    name="dots",
    version=VERSION,
    rules=_rules,
    screen=DotsScreen,
    keys=KEYS,
    bot=_bot,
    prepare=prepare,
    choices=choices_of,
    daily=DailySpec({"rows": 5, "cols": 5, "level": 2, "opening": 12}, _squares),
    demo=Demo("the full engine against itself", pace=0.3, choices={"people": ("Machine A", "Machine B")}),
    benchmark=Benchmark(_figures),
    leaderboards=tuple(_LEADERBOARDS.values()),
    columns=("Boxes", "Board"),
    result=_result,
    computer=_computer,
    coach=_coach,
    refute=_refute,
    learn=_learn,
    points="Margin",
)
