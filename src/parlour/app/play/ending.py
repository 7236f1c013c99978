"""The end screen of a game, and the ways on from it."""

from collections.abc import Sequence
from contextlib import suppress

from parlour.app.play.request import Request
from parlour.app.play.runner import Finished
from parlour.app.play.score_entry import enter_score
from parlour.app.results import dailies, score_tables
from parlour.app.results.replay import replay
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.match import QUIT
from parlour.core.pages import BACK, Ending, Offer, Table, Text
from parlour.core.record import renamed
from parlour.core.session import Session
from parlour.games import CATALOGUE, load

AGAIN = "again"
LEAVE_OFFER = Offer(BACK, "leave", (*LEAVE, *ENTER))  # an earlier offer may take Enter
REPLAY_OFFER = Offer("replay", "replay", ("r",))
_REVIEW_OFFER = Offer("review", "review", ("v",))
_NAME_OFFER = Offer("name", "keep this score", ("k",))
_SCORES_OFFER = Offer("scores", "scores", ("Tab",))
_BREATHER = 3  # seconds between games that follow each other by themselves


def show_ending(
    visit: Visit, finished: Finished, again: str, remarks: Sequence[str], endless: bool
) -> bool | Request:
    """Show the end screen. Returns whether another game is wanted, or the game that a review has led to."""
    session, number, warnings = finished
    game, match = session.game, session.match
    day = match.setup.daily
    page = _page(visit, session, number, "share" if day else again)
    visit.last_words = [
        page.headline,
        *page.remarks,
        *(score_tables.titled(game, table) for table in page.tables),
    ]
    if day:
        played = dailies.days_played(visit.profile, game, visit.warn)
        share = dailies.share_text(game, day, played, match, visit.web_address)
        visit.last_words = [*share]
        if visit.profile.guest:  # the store has no note of it
            visit.memory.note(dailies.AS_A_GUEST, {f"{game.name} {day}": game.summary(match)})
    if endless and match.quitter:
        return False
    page = page._replace(remarks=[*page.remarks, *remarks, *warnings])
    while True:
        action = visit.decide(page, _BREATHER if endless else None)
        if action == "scores":
            own = game.result(match, match.setup.people[0]).leaderboards or score_tables.tabs_of(game)
            score_tables.browse(visit, game, score_tables.DAILY if day else own[0])
        elif action == _NAME_OFFER.action and visit.take_a_name:
            if visit.take_a_name():
                number = enter_score(visit, game, renamed(game, match, visit.profile.player), None)
                page = _page(visit, session, number, "share" if day else again)
        elif action == "replay":
            replay(visit, game, match)
        elif action == "review":
            request: Request | None = load(CATALOGUE[game.name].review)(visit, match)
            if request:
                return request
        elif day and action == AGAIN:
            visit.decide(Text("\n".join(share), to_share=True))
            if visit.front.keyboard:  # a terminal leaves the text on the screen, to be copied
                return False
        else:
            return action != BACK


def _page(visit: Visit, session: Session, number: int | None, again: str) -> Ending:
    game, match = session.game, session.match
    offers = [Offer(AGAIN, again, ENTER)] if again and not session.farewell else []
    offers.append(REPLAY_OFFER)
    if CATALOGUE[game.name].review:
        offers.append(_REVIEW_OFFER)
    offers += [_SCORES_OFFER, LEAVE_OFFER]
    won = any(game.result(match, player).won for player in session.here)
    if len(match.setup.people) > 1:
        return Ending(session.board(), _duel_headline(session), offers, won=won)
    remarks = []
    if match.setup.daily:
        remarks = ["This is your result in today's challenge."]
    elif match.unranked:
        remarks = [f"Not ranked: {match.unranked}."]
    elif _REVIEW_OFFER in offers and not won:
        remarks = ["The review looks for the move that decided it."]
    if visit.profile.guest:
        remarks = ["Not ranked: you are a guest."]
        if visit.take_a_name and _is_worth_keeping(session):
            remarks = ["Take a name, and this score is kept under it."]
            offers.insert(0, _NAME_OFFER)
    tables: list[Table] = []
    if number or visit.profile.guest:  # a store that has just failed is not tried again
        with suppress(ParlourError):
            tables = _tables(visit, session, number)
    return Ending(session.board(), _solo_headline(session), offers, remarks, tables, won)


def _is_worth_keeping(session: Session) -> bool:
    match = session.match
    [player] = match.setup.people
    if match.setup.daily:
        return match.has_moved(player)
    result = session.game.result(match, player)
    return result.score > 0 and bool(result.leaderboards) and not match.unranked


def _tables(visit: Visit, session: Session, number: int | None) -> list[Table]:
    game, match = session.game, session.match
    if day := match.setup.daily:
        return [score_tables.day_table(game, day, visit.profile.scores().daily_table(game, day), number)]
    leaderboards = game.result(match, match.setup.people[0]).leaderboards
    return [score_tables.standings(visit.profile, game, each, number) for each in leaderboards]


def _solo_headline(session: Session) -> str:
    match = session.match
    ending = match.status().ending
    summary = session.game.result(match, match.setup.people[0]).summary
    if ending == "finished":  # the summary then begins with won, lost or drew
        return f"You {summary}"
    return f"{'Game over' if ending == QUIT else ending.capitalize()}: {summary}"


def _duel_headline(session: Session) -> str:
    match = session.match
    points = match.status().scores
    if match.quitter:
        tally = ", ".join(f"{player} {score}" for player, score in points.items())
        why = session.farewell or f"{match.quitter} has left"
        return f"{why}: {tally}"
    most, fewest = sorted(points.values(), reverse=True)
    if most == fewest:
        return f"A draw: {most} each"
    return f"{max(points, key=points.__getitem__)} wins: {most} to {fewest}"
