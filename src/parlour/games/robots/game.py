"""Robots: its declaration. Its choices are `size` (rows and columns), `field` and `guard`."""

from parlour.core.game import Benchmark, Choices, DailySpec, Demo, Effort, GameSpec, Plan, Requester
from parlour.core.match import Match
from parlour.core.rules import Bot, Options, Setup
from parlour.core.scores import BAD, FAIR, GOOD, Leaderboard, Result
from parlour.core.text import plural
from parlour.games.robots.keys import KEYS
from parlour.games.robots.rules import FIELD, NEXT, SMALLEST, TELEPORT, VERSION, ZAP, Robots, RobotsView
from parlour.games.robots.screen import RobotsScreen, field_for

_LEADERBOARDS = (
    Leaderboard("week", "This week", 20, personal=True, weekly=True),
    Leaderboard("all-time", "All time", 20, personal=True),
)
_COMPACT_LEADERBOARDS = (
    Leaderboard("compact-week", "Compact week", 20, personal=True, weekly=True, is_optional=True),
    Leaderboard("compact-all-time", "Compact all time", 20, personal=True, is_optional=True),
)
COMPACT_FIELD = (17, 17)


def _prepare(choices: Choices, requester: Requester) -> Plan:
    compact = requester.wants_compact(choices)
    if compact:
        (rows, cols), unranked = COMPACT_FIELD, ""
    elif "size" in choices:
        rows, cols = choices["size"]
        unranked = "started with --size"
    else:
        most_rows, most_cols = field_for(requester.room)
        rows = max(min(most_rows, FIELD[0]), SMALLEST)
        cols = max(min(most_cols, FIELD[1]), SMALLEST)
        unranked = "" if (rows, cols) == FIELD else "the terminal is smaller than 80x24"
    options = {"rows": rows, "cols": cols, "sized": "size" in choices, "guard": choices.get("guard", False)}
    return Plan({**options, "compact": True} if compact else options, (requester.name,), unranked)


def _choices(setup: Setup) -> Choices:
    options = setup.options
    choices = {"guard": bool(options.get("guard"))}
    if options.get("compact"):
        return {**choices, "field": "compact"}
    # A field that was only cut to fit a terminal is cut afresh.
    if options.get("sized"):
        return {**choices, "size": (options["rows"], options["cols"])}
    return choices


def _bot(options: Options, effort: Effort) -> Bot:
    from parlour.games.robots.bot import Planner

    return Planner()


def _figures(view: RobotsView) -> dict[str, float]:
    return {"mean_level": view.level, "stopped": not view.eaten}


def _squares(match: Match) -> str:
    """Return a square for each level: good if cleared on foot, fair with a zap or teleport, bad if lost."""
    squares, on_foot = "", True
    for move in match.moves:
        if move.text in (ZAP, TELEPORT):
            on_foot = False
        elif move.text == NEXT:
            squares += GOOD if on_foot else FAIR
            on_foot = True
    return squares + BAD


def _result(match: Match, player: str) -> Result:
    view: RobotsView = match.rules.view(player)
    summary = f"{plural(view.score, 'point')}, level {view.level}"
    leaderboards = _COMPACT_LEADERBOARDS if match.setup.options.get("compact") else _LEADERBOARDS
    story = f"{'The robots got you' if view.eaten else 'You stopped'} on level {view.level}."
    details: dict[str, int | str] = {"Level": view.level, "Ending": match.status().ending}
    return Result(view.score, summary, leaderboards, details, story=story)


GAME = GameSpec(
    name="robots",
    version=VERSION,
    rules=Robots,
    screen=RobotsScreen,
    keys=KEYS,
    bot=_bot,
    prepare=_prepare,
    choices=_choices,
    daily=DailySpec({"size": FIELD}, _squares),
    demo=Demo("looks many turns ahead", pace=0.15),
    benchmark=Benchmark(_figures, limit=("level", 30)),
    leaderboards=_LEADERBOARDS + _COMPACT_LEADERBOARDS,
    columns=("Level", "Ending"),
    result=_result,
)
