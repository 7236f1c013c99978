"""A finished game's way into the score store, when the disk has no room for it."""

from parlour.app.visit import Visit
from parlour.core.errors import Interrupted
from parlour.core.game import GameSpec
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.match import Match
from parlour.core.pages import BACK, Offer, Text
from parlour.store.journal import Journal
from parlour.store.results import NotKept, enter_result

_OFFERS = (Offer("retry", "try again", ENTER), Offer(BACK, "give up", LEAVE))


def enter_score(visit: Visit, game: GameSpec, match: Match, journal: Journal | None) -> int | None:
    """Store a game and return its number, or None. If it cannot be kept, the player may try again."""
    try:
        while True:
            try:
                return enter_result(visit.profile, game, match, journal, visit.warn)
            except NotKept as error:
                if not _try_again(visit, game.summary(match), error, journal):
                    return None
    except Interrupted:
        if journal and journal.moves_kept == len(match.moves):
            visit.last_words = ["The score is kept, and will be entered when the scores are next opened."]
        else:
            visit.warn(f"The score is not entered. {_loss(journal)}")
        raise
    finally:
        if journal:
            journal.close()


def _try_again(visit: Visit, summary: str, error: NotKept, journal: Journal | None) -> bool:
    remedy = "Wait a while" if visit.hall else "Free some space, or mend what is named above"
    text = (
        f"Your score ({summary}) is not entered: {error}.\n\n"
        "It cannot wait on the disk either, so it is held only while this page is open. "
        f"{remedy}, and try again."
    )
    if visit.decide(Text(text, _OFFERS)) != BACK:
        return True
    visit.warn(f"The score is not entered: {error}. {_loss(journal)}")
    return False


def _loss(journal: Journal | None) -> str:
    if journal is None:
        return "The game is lost."
    return f"The game is kept as unfinished, as far as move {journal.moves_kept}."
