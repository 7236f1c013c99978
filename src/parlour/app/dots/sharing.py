"""Passing on a game of dots, or one of its positions."""

from parlour.app.visit import Visit
from parlour.core.pages import Entry, Menu, Text
from parlour.games.dots.coach.formats import diagram, link
from parlour.games.dots.coach.formats.text import write_game
from parlour.games.dots.coach.transcript import Transcript
from parlour.games.dots.rules import DotsView


def share(visit: Visit, game: Transcript, position: DotsView) -> None:
    code = link.code_of(position)
    entries = [Entry("diagram", "Diagram", "this position, drawn in text", "d")]
    if game.lines:
        entries.insert(0, Entry("game", "Game", "all its moves, in Little Golem's notation", "g"))
    if visit.web_address and len(code) <= link.LONGEST:
        entries.insert(0, Entry("link", "Link", "to this position, on the hall's analysis board", "l"))
    chosen = visit.choose(lambda: Menu("Share", entries))
    if chosen is None:
        return
    if chosen.action == "link":
        visit.decide(Text("This link opens the position.", link=f"{visit.web_address}{link.PLACE}/{code}"))
    else:
        text = write_game(game) if chosen.action == "game" else diagram.write(position)
        visit.decide(Text(text, to_share=True))
        visit.last_words = [*text.split("\n")]  # a terminal's page has to break the long line
