"""All that a person can be shown. A page is data; a front end draws it, and answers with an action."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict, TypeVar

from parlour.core.frame import Stroke
from parlour.core.keymap import KeyMap
from parlour.core.screen import Remarks, Screen

Value = TypeVar("Value")

# Actions that are not particular to one page.
BACK = "back"
AWAY = "away"  # the person cannot see the page just now: they have suspended us, or the terminal is too small
LATER = "keep"  # leave a game, and keep it. At a terminal that is ^C, and never comes as an action.
SEEK = "seek"  # and a number of moves, in a game that has `progress`
ANSWER = "answer"  # and the text, to a question
UPLOAD = "upload"  # and a file's content in base64, and its name, to a question that has `file_types`
LARGEST_UPLOAD = 2_000_000  # bytes
NOTIFY = "notify"  # an entry at which a browser asks whether it may show notifications
ASK_FIRST = "ask-first"  # and an action of `Screen.asks_first`, which has come from a button
PAST_GAMES = "past-games"
HIGHER, LOWER = "higher", "lower"  # the pages of a long table


class Entry(NamedTuple):
    action: str  # the answer when it is chosen
    label: str
    detail: str = ""
    key: str = ""  # chooses it at once
    setting: str = ""  # a value to step through, with the answers `next ACTION` and `previous ACTION`
    gap: bool = False  # stands apart from the one before
    more: str = ""  # a second line of detail
    # A browser shows an entry with a picture as a card, and the entries that name it as their `card` on that.
    picture: str = ""  # a game's name
    card: str = ""  # another entry's action
    in_navigation: bool = False  # a browser has it on every page, and so leaves it out of the list
    needs_keys: bool = False  # it is of no use without a keyboard
    download: str = ""  # the path of a file that a browser saves, in place of choosing the entry


class Bar(TypedDict):
    """A cell that shows so many of so many, as a bar and in figures."""

    part: int
    whole: int


Cell = int | str | list[int] | Bar  # a list is drawn as a small chart


class Table(NamedTuple):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    mine: int | None = None  # the row of the game just played
    number_column: int | None = None  # the one that holds the numbers of kept games
    skipped: int = 0  # rows above these, in a table that is too long to be shown whole
    has_more: bool = False  # there are rows below these
    wraps: bool = False  # its last column is prose, which goes on over more lines


class Menu(NamedTuple):
    title: str
    entries: Sequence[Entry]
    logo: str = ""  # a word in big letters
    footer: str = ""
    empty: str = ""  # said when there are no entries
    leave: str = "back"  # what going back is called
    # These stand above the entries, in this order.
    text: str = ""
    link: str = ""  # an address to pass on, which is also shown as a QR code
    chart: Sequence[int] = ()  # how a figure has changed, the oldest first
    tables: Sequence[Table] = ()


class Offer(NamedTuple):
    """A way on from a text or an ending."""

    action: str
    label: str
    keys: tuple[str, ...] = ()  # with none, any key that no other offer has


class Text(NamedTuple):
    text: str
    offers: Sequence[Offer] = (Offer(BACK, "go on"),)
    logo: str = ""
    picture: Sequence[Stroke] = ()
    title: str = ""  # above a text to be read, which is then set flush left
    to_share: bool = False  # it is meant to be copied
    link: str = ""  # an address to pass on, which is also shown as a QR code


class Question(NamedTuple):
    prompt: str
    default: str = ""  # the answer, unless another is typed in its place
    limit: int = 1000  # characters
    explanation: str = ""
    hidden: bool = False  # the answer is not shown as it is typed
    offers: Sequence[Offer] = ()  # other ways on, which only a browser shows
    names_a_file: bool = False  # Tab completes the answer, for one who may name this machine's files
    many_lines: bool = False  # the answer keeps its line ends and tabs. Such a question is a page of its own.
    file_types: str = ""  # such as ".csv,.txt": a browser may then send a file in place of many lines


class KeyRequest(NamedTuple):
    """Asks for any one key. The answer is `type KEY`."""

    text: str


class Help(NamedTuple):
    title: str
    about: str
    keys: Sequence[tuple[str, str]]
    legend: str = ""  # of the signs that a terminal draws


class Play(NamedTuple):
    """A game in play, as one player or an onlooker sees it."""

    screen: Screen[Any]
    view: Any
    keys: KeyMap
    remarks: Remarks
    onlooker: bool = False
    kept: bool = False  # leaving it now costs nothing
    is_running: bool = False  # the player's game moves on by itself, so they must be able to see it
    buttons: Sequence[Offer] = ()  # for a browser, in place of the usual ones
    status: str = ""  # of a match in a hall: a line that is no business of the game's own screen
    seconds_left: float | None = None  # for the next move, to be counted down after the status
    question: Question | Text | None = None  # on one line, over the game
    without: tuple[str, ...] = ()  # actions of the key map that are not on offer
    # Of a game that can be gone through: the move shown, and the last.
    progress: tuple[int, int] | None = None


class Ending(NamedTuple):
    """A result, laid over the last picture of its game."""

    play: Play
    headline: str
    offers: Sequence[Offer]
    remarks: Sequence[str] = ()
    tables: Sequence[Table] = ()
    won: bool = False
    # A browser puts these in the place of the headline and the tables.
    story: str = ""  # how it ended, as a sentence
    score: str = ""
    neighbours: Table | None = None  # this game's row, between those above and below it
    place: str = ""  # of the game's public page


class Scoreboard(NamedTuple):
    """One table among many. The answers are `game N`, `tab N`, `next`, `previous` and `row N`."""

    games: Sequence[str]
    game: int
    tabs: Sequence[str]  # the titles of that game's tables
    tab: int
    table: Table
    replays: bool  # a row can be chosen
    dated: bool = False  # it is one day's, and `earlier` and `later` lead to others
    has_past_games: bool = False  # PAST_GAMES leads to the person's own
    page: int = 1  # of a long table. HIGHER and LOWER lead to the pages above and below.


Page = Menu | Text | Question | KeyRequest | Help | Play | Ending | Scoreboard


def stepped(values: Sequence[Value], value: Value, step: int) -> Value:
    """The next or previous value of an entry's setting. The first follows the last."""
    return values[(values.index(value) + step) % len(values)]
