"""The end screen of a game, and the ways on from it."""

from contextlib import suppress

from parlour.app import scores, streaks
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.match import QUIT
from parlour.core.pages import BACK, Ending, Offer
from parlour.core.session import Session

AGAIN = "again"
LEAVE_OFFER = Offer(BACK, "leave", (*LEAVE, *ENTER))  # an earlier offer may take Enter
_SCORES_OFFER = Offer("scores", "scores", ("Tab",))
_BREATHER = 3  # seconds between games that follow each other by themselves


def show_ending(
    visit: Visit, session: Session, number: int | None, warnings: list[str], endless: bool, again: str
) -> bool:
    """Whether another game is wanted. `number` is this game's in the score store, if it got there."""
    game, match = session.game, session.match
    daily = match.setup.daily
    solo = len(match.setup.people) == 1
    leaderboards = game.result(match, match.setup.people[0]).leaderboards
    remarks, tables = [], []
    if daily:
        remarks = ["This is your result in today's challenge."]
    elif solo:
        if match.unranked:
            remarks = [f"Not ranked: {match.unranked}."]
        if number or visit.profile.guest:  # a store that has just failed is not tried again
            with suppress(ParlourError):
                tables = [scores.standings(visit.profile, game, each, number) for each in leaderboards]
    headline = _solo_headline(session) if solo else _duel_headline(session)
    visit.last_words = [headline, *remarks, *(scores.titled(game, table) for table in tables)]
    if endless and match.quitter:
        return False

    offers = [_SCORES_OFFER, LEAVE_OFFER]
    if again:
        offers.insert(0, Offer(AGAIN, "share" if daily else again, ENTER))
    page = Ending(session.board(), headline, offers, remarks + warnings, tables, _is_won(session))
    while (action := visit.decide(page, _BREATHER if endless else None)) == "scores":
        scores.browse(visit, (leaderboards or game.leaderboards)[0])
    if not daily:
        return action != BACK
    text = streaks.share_text(game, daily, game.summary(match), streaks.days_played(visit, game))
    visit.last_words = [*text]
    if action == AGAIN:
        visit.tell("\n".join(text))
    return False


def _is_won(session: Session) -> bool:
    """By someone at this front end."""
    return any(session.game.result(session.match, player).won for player in session.here)


def _solo_headline(session: Session) -> str:
    match = session.match
    ending = match.status().ending
    fate = "Game over" if ending in (QUIT, "finished") else ending.capitalize()
    result = session.game.result(match, match.setup.people[0])
    if result.won and ending == "finished":
        return f"You {result.summary}"
    return f"{fate}: {result.summary}"


def _duel_headline(session: Session) -> str:
    match = session.match
    points = match.status().scores
    tally = ", ".join(f"{player} {score}" for player, score in points.items())
    if match.quitter:
        why = session.farewell or f"{match.quitter} has left"
        return f"{why}: {tally}"
    winners = [player for player, score in points.items() if score == max(points.values())]
    return f"{winners[0]} wins: {tally}" if len(winners) == 1 else f"A draw: {tally}"
