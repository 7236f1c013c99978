"""The catalogue: a row for each game, which says what the game has. Reading a row loads nothing."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from parlour.core.errors import TooNew
from parlour.core.game import Choices, GameSpec

if TYPE_CHECKING:
    from parlour.core.versus import Versus


class Setting(NamedTuple):
    """A line of the Settings screen."""

    name: str  # of its field in `store.settings.Settings`
    label: str
    about: str
    terminal_only: bool = False


class Listing(NamedTuple):
    """A game's row. Fields that name code are MODULE:NAME, for `load`, and empty if the game has none."""

    name: str  # of its folder here, its module in `cli.games`, and its script in `web/static/boards`
    program: str  # what its manual calls it
    about: str
    presets: Mapping[str, Choices] = {}  # by their names in the title menu, the usual one first
    settings: tuple[Setting, ...] = ()
    has_picture: bool = False  # in `web/static/pictures`
    # The key of its menu, and what is to be found there: all that belongs to it besides a plain game.
    more: tuple[str, str] | None = None
    menu: str = ""  # (visit): a menu of its own making, in place of the usual one
    opens_with_menu: bool = False  # in a terminal, as its manual says
    menu_choices: str = ""  # (visit) -> Choices: what was last chosen in that menu
    review: str = ""  # (visit, match[, seconds]) -> Request | None: goes through a game, and may lead on
    versus: str = ""  # a `Versus`, if two people can play it
    word_for_a_friend: str = ""  # (visit, hall): sets a word that others guess by a link
    api: str = ""  # a `core.simulation.Factory`, for bot writers


_FIELD = Setting("field", "Field", "auto is compact on a phone")
_LISTINGS = (
    Listing(
        "hangman",
        "hangman",
        "guess words, build chains",
        presets={"normal": {"mode": "normal"}, "hard": {"mode": "hard"}, "easy": {"mode": "easy"}},
        settings=(
            Setting("sound", "Sound", "in hangman"),
            Setting("language", "Language", "of hangman's words"),
            Setting("picture", "Picture", "what hangman's mistakes draw"),
        ),
        has_picture=True,
        more=("e", "other words and languages, lists, the demo"),
        menu="parlour.app.hangman.menu:hangman_menu",
        word_for_a_friend="parlour.app.hangman.lists.owning:set_a_word",
        api="parlour.games.hangman.simulation:FACTORY",
    ),
    Listing(
        "robots",
        "robots",
        "lure them into scrap heaps",
        presets={"no guard": {"guard": False}, "guard": {"guard": True}},
        settings=(
            Setting("guard", "Guard", "robots refuses a fatal step"),
            Setting("safe_cells", "Safe cells", "robots marks them around you", terminal_only=True),
            _FIELD,
        ),
        has_picture=True,
        more=("b", "the guard, the field, the demo"),
        api="parlour.games.robots.simulation:FACTORY",
    ),
    Listing(
        "dots",
        "dots",
        "close the boxes",
        settings=(
            Setting("initial", "Initial", "marks your boxes in dots"),
            Setting("lines", "Lines", "of dots; the manual's are *---*", terminal_only=True),
        ),
        has_picture=True,
        more=("t", "levels, lessons, puzzles, analysis, the demo"),
        opens_with_menu=True,
        menu="parlour.app.dots.menu:dots_menu",
        menu_choices="parlour.app.dots.menu:last_chosen",
        review="parlour.app.dots.review:review",
        versus="parlour.games.dots.versus:VERSUS",
        api="parlour.games.dots.simulation:FACTORY",
    ),
    Listing(
        "worm",
        "thew",
        "eat numbers, not yourself",
        presets={"open edges": {"classic": False}, "classic": {"classic": True}},
        settings=(_FIELD,),
        has_picture=True,
        more=("u", "the rules, the field, the demo"),
        api="parlour.games.worm.simulation:FACTORY",
    ),
)
CATALOGUE = {listing.name: listing for listing in _LISTINGS}
NAMES = CATALOGUE.keys()
PROGRAMS = {listing.program: listing.name for listing in _LISTINGS}


def load(reference: str) -> Any:
    """The object that MODULE:NAME names. `pkgutil.resolve_name` would cost the first frame its import."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module), name)


def find_game(name: str) -> GameSpec:
    if name not in CATALOGUE:
        raise TooNew(f"there is no game called {name[:40]!r}")
    game: GameSpec = load(f"parlour.games.{name}.game:GAME")
    return game


def all_games() -> list[GameSpec]:
    return [find_game(name) for name in NAMES]


def games_for_two() -> list[str]:
    return [listing.name for listing in CATALOGUE.values() if listing.versus]


def versus_of(name: str) -> "Versus":
    versus: Versus = load(CATALOGUE[name].versus)
    return versus
