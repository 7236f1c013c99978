"""The types of what a browser is sent. `python -m tools.browser_types` writes static/types.js from them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from parlour.core.pages import Bar, Cell  # noqa: F401 (a Cell may be one, so types.js needs it)
from parlour.core.screen import BoardData


class Offer(TypedDict):
    action: str
    label: str
    keys: Sequence[str]


class Entry(TypedDict):
    action: str
    label: str
    detail: str
    key: str
    setting: str
    gap: bool
    more: str
    picture: str
    card: str
    in_navigation: bool
    needs_keys: bool
    download: str


class Table(TypedDict):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    mine: int | None
    skipped: int
    wraps: bool


class AnyPage(TypedDict):
    actions: list[str]  # all that it offers, but for the answers that hold free text


class Menu(AnyPage):
    kind: Literal["menu"]
    title: str
    entries: list[Entry]
    logo: str
    footer: str
    empty: str
    text: str
    link: str
    qr: list[str]
    chart: Sequence[int]
    tables: list[Table]


class Text(AnyPage):
    kind: Literal["text"]
    title: str
    text: str
    offers: list[Offer]
    share: bool
    link: str
    qr: list[str]


class Question(AnyPage):
    kind: Literal["question"]
    prompt: str
    default: str
    limit: int
    explanation: str
    hidden: bool
    many_lines: bool
    file_types: str
    largest_upload: int
    offers: list[Offer]


class KeyRequest(AnyPage):
    kind: Literal["key"]
    text: str


class Play(AnyPage):
    kind: Literal["play"]
    board: BoardData
    onlooker: bool
    keys: Mapping[str, str]  # the first of each action
    sounds: bool
    note: str
    caption: str
    talk: Sequence[str]
    tag: str
    marks: Mapping[str, str]
    progress: tuple[int, int] | None
    buttons: list[Offer]
    status: str
    seconds_left: int | None
    question: Text | Question | None


class Help(AnyPage):
    kind: Literal["help"]
    title: str
    text: str
    keys: list[tuple[str, str]]
    play: NotRequired[Play]  # the game that it lies over


class Ending(AnyPage):
    kind: Literal["ending"]
    play: Play
    headline: str
    remarks: Sequence[str]
    score: str
    neighbours: Table | None
    public_place: str
    won: bool
    offers: list[Offer]


class Scoreboard(AnyPage):
    kind: Literal["scoreboard"]
    games: Sequence[str]
    game: int
    tabs: Sequence[str]
    tab: int
    table: Table
    replays: bool
    dated: bool
    page: int


class Notice(TypedDict):
    text: str
    place: str


class Turns(TypedDict):
    """The games and offers that wait for the visitor."""

    count: int
    text: str


class Surroundings(TypedDict):
    """The fields that are added to every page."""

    place: str
    theme: str
    tune: Sequence[tuple[float, float]] | None
    turns: Turns
    name: str  # the visitor's, or nothing for a guest
    frame: NotRequired[int]  # of a game that runs by itself; the page answers `seen FRAME`
    notice: NotRequired[Notice]


class Named(TypedDict):
    """The visitor has taken a name, so the page should fetch its cookie again."""

    kind: Literal["named"]


class Gone(TypedDict):
    """The visit is over, and the page connects again by itself only if it `may_retry`."""

    kind: Literal["gone"]
    text: str
    may_retry: bool


class Pong(TypedDict):
    kind: Literal["pong"]


Page = Menu | Text | Question | Help | KeyRequest | Play | Ending | Scoreboard
