"""The worm's declaration. Its choices are `size` (rows and columns), `field`, `classic` and `auto`."""

from collections.abc import Callable
from functools import cache

from parlour.core.game import Benchmark, Choices, DailySpec, Demo, Effort, GameSpec, Plan, Requester
from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Bot, Options, Setup
from parlour.core.scores import BAD, GOOD, Leaderboard, Result
from parlour.core.text import plural
from parlour.games.worm.rules import AUTO, FULL, LARGEST, LOCK, SMALLEST, TICK, VERSION, Worm, WormView
from parlour.games.worm.screen import KEYS, WormScreen, field_for

_OPEN = Leaderboard("open", "Open edges")
_CLASSIC = Leaderboard("classic", "Classic")
_COMPACT_OPEN = Leaderboard("compact-open", "Compact open", is_optional=True)
_COMPACT_CLASSIC = Leaderboard("compact-classic", "Compact classic", is_optional=True)
COMPACT_FIELD = (16, 16)
_STORIES = {
    "bit itself": "The worm bit itself",
    "hit the wall": "The worm hit the wall",
    FULL: "The worm filled the field",
}


def _prepare(choices: Choices, requester: Requester) -> Plan:
    sized = "size" in choices
    auto = choices.get("auto", False)
    compact = requester.wants_compact(choices)
    sides = COMPACT_FIELD if compact else choices.get("size") or field_for(requester.room)
    rows, cols = (min(max(side, SMALLEST), LARGEST) for side in sides)
    options = {
        "rows": rows,
        "cols": cols,
        "sized": sized,
        "classic": choices.get("classic", False),
        "auto": auto,
    }
    if compact:
        options["compact"] = True
    return Plan(options, (requester.name,), "started with --size" if sized else "", endless=auto)


def _choices(setup: Setup) -> Choices:
    options = setup.options
    choices = {"classic": bool(options.get("classic")), "auto": bool(options.get("auto"))}
    if options.get("compact"):
        return {**choices, "field": "compact"}
    # A field that was only cut to fit a terminal is cut afresh.
    if options.get("sized"):
        return {**choices, "size": (options["rows"], options["cols"])}
    return choices


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.worm.bot import Autopilot

    return Autopilot()


def _clock(match: Match) -> Callable[[], str]:
    autopilot = cache(lambda: _bot(match.setup.options, Effort()))  # loaded only if it is ever switched on
    rng = Rng(match.setup.seed, "autopilot")

    def tick() -> str:
        view: WormView = match.rules.view(None)
        return autopilot()(view, rng) if view.auto else TICK

    return tick


def _figures(view: WormView) -> dict[str, float]:
    return {"won": view.food is None, "mean_steps": view.steps}


def _squares(match: Match) -> str:
    """Return a good square for each level, but a bad one for the last unless the field was filled."""
    view: WormView = match.rules.view(None)
    return GOOD * (view.level - 1) + (GOOD if view.food is None else BAD)


def _result(match: Match, player: str) -> Result:
    view: WormView = match.rules.view(player)
    open_edges, classic = _OPEN, _CLASSIC
    if match.setup.options.get("compact"):
        open_edges, classic = _COMPACT_OPEN, _COMPACT_CLASSIC
    how = _STORIES.get(view.ending, "You stopped the worm")
    return Result(
        view.score,
        f"{plural(view.score, 'point')}, level {view.level}, {plural(len(view.body), 'cell')} long",
        (classic if view.classic else open_edges,),
        {"Level": view.level, "Tricks": view.tricks, "Field": f"{view.rows}x{view.cols}"},
        won=view.food is None,
        story=f"{how} when it was {plural(len(view.body), 'cell')} long.",
    )


GAME = GameSpec(
    name="worm",
    version=VERSION,
    rules=Worm,
    screen=WormScreen,
    keys=KEYS,
    bot=_bot,
    prepare=_prepare,
    choices=_choices,
    daily=DailySpec({"size": (18, 38)}, _squares),  # the field of an 80x24 terminal
    demo=Demo("fills the whole field", pace=None, choices={"auto": True}),
    benchmark=Benchmark(_figures, for_people=(LOCK, AUTO)),
    leaderboards=(_OPEN, _CLASSIC, _COMPACT_OPEN, _COMPACT_CLASSIC),
    columns=("Level", "Tricks", "Field"),
    result=_result,
    house=_clock,
)
