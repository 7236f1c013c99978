"""Bringing a game or a position of dots from elsewhere, to the review or the analysis board."""

from base64 import b64decode
from collections.abc import Callable

from parlour.app.dots.analysis import analyse
from parlour.app.dots.analyst import Analyst
from parlour.app.play.past_games import review_and_play
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import ANSWER, UPLOAD, Entry, Menu, Question
from parlour.core.text import plural
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats import link
from parlour.games.dots.coach.formats.size import BoardSize, SizeUnknown, read_size
from parlour.games.dots.coach.formats.text import LONGEST_DOWNLOAD, read_games
from parlour.games.dots.coach.transcript import Transcript, match_of

_MENU = Menu(
    "Analyse a game of dots",
    (
        Entry("paste", "Paste a game", "from Little Golem, a list of moves, or a diagram", "p"),
        Entry("empty", "Empty board", "play both sides, or set up a position", "e"),
    ),
)
_PASTE = Question(
    "Game:",
    limit=LONGEST_DOWNLOAD,
    explanation="Paste a download from Little Golem, a list of moves such as h 0 2, or a diagram.",
    many_lines=True,
    file_types=".txt,.sgf,.pgn,.csv",
)
_SIZE = Question("Size:", "5x5", limit=10, explanation="The board's size in boxes, as ROWSxCOLS")
_LONGEST_KEPT = 20_000  # characters of a refused text that are offered again, to be mended


def analysis_menu(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _MENU):
        try:
            if chosen.action == "paste":
                open_games(visit, _ask_for_games(visit), review_or_analyse)
            elif size := _ask_for_size(visit):
                open_board(visit, empty_board(size))
        except ParlourError as error:
            visit.apologise(error)


def open_link(visit: Visit, code: str) -> None:
    open_board(visit, Transcript(link.position_of(code)))


def empty_board(size: BoardSize) -> Transcript:
    return Transcript(facts.position(*size, frozenset()))


def read_asking(visit: Visit, text: str) -> list[Transcript]:
    """Read the games of a text, and ask for the board's size if it has none. Nothing if they will not say."""
    try:
        return read_games(text)
    except SizeUnknown:
        size = _ask_for_size(visit)
        return read_games(text, size) if size else []


def open_games(visit: Visit, games: list[Transcript], show: Callable[[Visit, Transcript], None]) -> None:
    """Show the only game, or those that the person chooses of many."""
    if len(games) == 1:
        show(visit, games[0])
    elif games:
        menu = Menu(
            plural(len(games), "game"), [_entry(number, game) for number, game in enumerate(games, 1)]
        )
        while chosen := visit.choose(lambda: menu):
            show(visit, games[int(chosen.action) - 1])


def review_or_analyse(visit: Visit, game: Transcript, seconds: float | None = None) -> None:
    """A game is reviewed. A mere position, and what was played from one, goes to the analysis board."""
    match = match_of(game)
    if match and game.lines:
        review_and_play(visit, match, seconds)
    else:
        open_board(visit, game, seconds)


def open_board(visit: Visit, game: Transcript, seconds: float | None = None) -> None:
    """The board opens where a game stopped, or at the start of one that was played out."""
    ply = 0 if facts.is_over(game.positions()[-1]) else len(game.lines)
    with Analyst(visit, seconds, thinks_long=True) as analyst:
        analyse(visit, game, ply, analyst)


def _ask_for_games(visit: Visit) -> list[Transcript]:
    question = _PASTE
    while True:
        verb, _, text = visit.decide(question).partition(" ")
        if verb == UPLOAD:
            text = b64decode(text.partition(" ")[0]).decode("utf-8-sig", "replace")
        elif verb != ANSWER:
            return []
        try:
            return read_asking(visit, text)
        except ParlourError as error:
            kept = text if verb == ANSWER and len(text) <= _LONGEST_KEPT else ""
            question = _PASTE._replace(default=kept, explanation=f"Sorry, {error}.")


def _ask_for_size(visit: Visit) -> BoardSize | None:
    answer = visit.ask(_SIZE)
    return read_size(answer) if answer else None


def _entry(number: int, game: Transcript) -> Entry:
    start = game.start
    details = f"{start.rows}x{start.cols}", plural(len(game.lines), "move"), game.about
    return Entry(str(number), f"{number}. {' - '.join(start.players)}", ", ".join(filter(None, details)))
