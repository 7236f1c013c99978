"""Reading whichever format a text is in, and writing a game in one that can hold it."""

import re

from parlour.core.errors import ParlourError
from parlour.core.text import normalise
from parlour.games.dots.coach import facts
from parlour.games.dots.coach.formats import diagram, link, little_golem, move_list
from parlour.games.dots.coach.formats.size import BoardSize
from parlour.games.dots.coach.transcript import Transcript, checked
from parlour.games.dots.rules import move_for

LONGEST_DOWNLOAD = 2_000_000  # characters; some 3000 games
_LONGEST_GAME = 100_000  # the largest board takes a fifth of that


def read_games(text: str, size: BoardSize | None = None) -> list[Transcript]:
    """Return one game or more. Raises SizeUnknown if neither the text nor `size` gives the board's."""
    if len(text) > LONGEST_DOWNLOAD:
        raise ParlourError(f"it is too large: the limit is {LONGEST_DOWNLOAD // 10**6} MB")
    text = normalise("NFKC", text)  # a web page's spaces become plain ones
    if little_golem.is_in(text):
        return little_golem.read(text, size)
    if len(text) > _LONGEST_GAME:
        raise ParlourError(
            "it is no download from Little Golem, and too long for a list of moves or a diagram"
        )
    if found := re.search(f"{link.PLACE}/({link.CODE})", text):
        return [Transcript(link.position_of(found[1]))]
    if diagram.is_in(text):
        position, after = diagram.read(text)
        return [position._replace(lines=checked(position.start, move_list.read(after)).lines)]
    if moves := move_list.read(text):
        size = size or move_list.size_of(text, moves)
        return [checked(facts.position(*size, frozenset()), moves)]
    raise ParlourError("there is no game of dots in it: no Little Golem game, list of moves or diagram")


def write_game(transcript: Transcript) -> str:
    """In Little Golem's notation, or where that cannot be, as a diagram and a list of moves."""
    moves = ", ".join(map(move_for, transcript.lines))
    return little_golem.write(transcript) or f"{diagram.write(transcript.start)}\n\n{moves}".strip()
