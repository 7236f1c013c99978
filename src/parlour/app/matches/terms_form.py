"""Choosing the board, the pace and whether a game is rated, for an offer or a tournament."""

from collections.abc import Sequence

from parlour.app.play.request import Request, last_choices, require_room
from parlour.app.visit import Choice, Visit
from parlour.core.game import Choices
from parlour.core.pages import Entry, stepped
from parlour.games import find_game, games_for_two, versus_of
from parlour.hall.matches import words
from parlour.store.hall.match_rows import A_DAY, LIVE, PACES, UNTIMED, Terms


class TermsForm:
    """Some entries of a menu, and the terms that they have been set to."""

    def __init__(self, visit: Visit, pace: int, may_be_rated: bool, paces: Sequence[int] = PACES) -> None:
        self._visit = visit
        self._may_be_rated = may_be_rated
        self._paces = paces
        game = games_for_two()[0]
        self.terms = Terms(game, usual_board(visit, game), pace)

    def entries(self) -> list[Entry]:
        game, board, pace, rated = self.terms
        entries = [Entry("game", "Game", setting=game)] if len(games_for_two()) > 1 else []
        for option in versus_of(game).board:
            entries.append(Entry(option.name, option.label, option.about, setting=str(board[option.name])))
        about_pace = f"{LIVE // 60} minutes a move" if pace == LIVE else ""
        entries.append(Entry("pace", "Pace", about_pace, "p", words.pace(pace)))
        if self._may_be_rated:
            entries.append(Entry("rated", "Rated", "for the ladder", "r", yes_or_no(rated)))
        return [entries[0]._replace(gap=True), *entries[1:]]

    def change(self, chosen: Choice) -> None:
        terms, step = self.terms, chosen.change or 1
        if chosen.action == "game":
            game = stepped(games_for_two(), terms.game, step)
            self.terms = terms._replace(game=game, board=usual_board(self._visit, game))
        elif chosen.action == "pace":
            pace = stepped(self._paces, terms.seconds_per_move, step)
            self.terms = terms._replace(seconds_per_move=pace, rated=terms.rated and pace != UNTIMED)
        elif chosen.action == "rated":  # a rated game is timed
            self.terms = terms._replace(
                rated=not terms.rated, seconds_per_move=terms.seconds_per_move or 3 * A_DAY
            )
        else:
            [option] = (each for each in versus_of(terms.game).board if each.name == chosen.action)
            value = min(max(terms.board[option.name] + step, option.least), option.most)
            self.terms = terms._replace(board={**terms.board, option.name: value})
            self._visit.remember(terms.game, {option.name: value})


def require_room_for(visit: Visit, terms: Terms) -> None:
    """Refuse a board that this terminal cannot show, before any clock runs."""
    request = Request(find_game(terms.game), {**terms.board, "people": ("first", "second")})
    require_room(visit, request.game, request.match(visit, request.plan(visit)))


def usual_board(visit: Visit, game: str) -> Choices:
    """The board that this person last chose for a game."""
    chosen = last_choices(visit, game)
    return {option.name: chosen.get(option.name, option.usual) for option in versus_of(game).board}


def yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"
