"""The end screen of a game, and the ways on from it."""

from collections.abc import Sequence
from contextlib import suppress

from parlour.app.play.request import Request
from parlour.app.play.runner import Finished
from parlour.app.results import dailies, score_tables, scoreboard
from parlour.app.results.replay import replay
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER, LEAVE
from parlour.core.match import QUIT
from parlour.core.pages import BACK, Ending, Offer, Table, Text
from parlour.core.session import Session
from parlour.games import CATALOGUE, load
from parlour.store import days

AGAIN = "again"
LEAVE_OFFER = Offer(BACK, "leave", (*LEAVE, *ENTER))  # an earlier offer may take Enter
REPLAY_OFFER = Offer("replay", "replay", ("r",))
REVIEW_OFFER = Offer("review", "review", ("v",))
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
    page = _page(visit, session, number, again)
    if day:
        visit.last_words = [*_share_text(visit, session)]
    else:
        tables = [score_tables.titled(game, table) for table in page.tables if table.rows]
        visit.last_words = [page.headline, *page.remarks, *tables]
    if endless and match.quitter:
        return False
    page = page._replace(remarks=[*page.remarks, *remarks, *warnings])
    while True:
        action = visit.decide(page, _BREATHER if endless else None)
        if action == "scores":
            own = game.result(match, match.setup.people[0]).leaderboards or score_tables.tabs_of(game)
            scoreboard.browse(visit, game, score_tables.DAILY if day else own[0])
        elif action == _NAME_OFFER.action and visit.take_a_name:
            if (new_numbers := visit.take_a_name()) is not None:
                number = new_numbers.get(number or 0)
                page = _page(visit, session, number, again)
        elif action == "replay":
            replay(visit, game, match)
        elif action == "review":
            request: Request | None = load(CATALOGUE[game.name].review)(visit, match)
            if request:
                return request
        elif day and action == AGAIN:
            visit.decide(Text("\n".join(_share_text(visit, session)), to_share=True))
            if visit.front.keyboard:  # a terminal leaves the text on the screen, to be copied
                return False
        else:
            return action != BACK


def _share_text(visit: Visit, session: Session) -> list[str]:
    game, day = session.game, session.match.setup.daily
    played = dailies.days_played(visit.profile, game, visit.warn)
    return dailies.share_text(game, day, played, session.match, visit.web_address)


def _page(visit: Visit, session: Session, number: int | None, again: str) -> Ending:
    game, match = session.game, session.match
    is_second_attempt = bool(match.setup.daily) and _is_second_attempt(visit, number)
    if match.setup.daily:
        again = "" if is_second_attempt else "share"
    offers = [Offer(AGAIN, again, ENTER)] if again and not session.farewell else []
    offers.append(REPLAY_OFFER)
    if CATALOGUE[game.name].review:
        offers.append(REVIEW_OFFER)
    offers += [_SCORES_OFFER, LEAVE_OFFER]
    won = any(game.result(match, player).won for player in session.here)
    if len(match.setup.people) > 1:
        return Ending(session.board(), _duel_headline(session), offers, won=won)
    remarks = []
    if match.setup.daily:
        remarks = [_daily_remark(visit, session, is_second_attempt)]
    elif match.unranked:
        remarks = [f"Not ranked: {match.unranked}."]
    elif REVIEW_OFFER in offers and not won:
        remarks = ["The review looks for the move that decided it."]
    if visit.profile.keeps_nothing:
        remarks = ["Not ranked: you are a guest, and nothing is kept without an SSH key."]
    elif visit.profile.guest and _is_worth_keeping(session):
        remarks = ["Take a name, and this score goes on the tables."]
        offers.insert(1, _NAME_OFFER)
    result = game.result(match, match.setup.people[0])
    page = Ending(session.board(), _solo_headline(session), offers, remarks, won=won, story=result.story)
    if result.story:
        page = page._replace(score=result.score_in_words or str(result.score))
    if number and not visit.profile.guest and match.setup.seed != dailies.seed_of(days.today()):
        page = page._replace(place=f"/games/{number}")
    if number or visit.profile.guest:  # a store that has just failed is not tried again
        with suppress(ParlourError):
            page = _with_standing(visit, session, number, page)
    return page


def _with_standing(visit: Visit, session: Session, number: int | None, page: Ending) -> Ending:
    """Add the tables, and for a browser the player's best and this game's neighbours."""
    page = page._replace(tables=_tables(visit, session, number))
    if visit.front.keyboard:
        return page
    game, match, profile = session.game, session.match, visit.profile
    if match.setup.daily:
        [day] = page.tables
        if day.mine is None:
            return page
        first = max(day.mine - 1, 0)
        rows = [row[:3] for row in day.rows[first : day.mine + 2]]
        return page._replace(neighbours=Table(day.title, day.heading[:3], rows, day.mine - first))
    if not _is_worth_keeping(session):
        return page
    result = game.result(match, match.setup.people[0])
    leaderboard = result.leaderboards[-1]
    best = profile.scores().best(profile.player, game, leaderboard) or 0
    own_best = "That is your best." if result.score >= best else f"Your best is {best}."
    public_number = None if profile.guest else number
    neighbours = score_tables.neighbours(profile, game, leaderboard, result.score, public_number)
    return page._replace(remarks=[own_best, *page.remarks], neighbours=neighbours)


def _is_second_attempt(visit: Visit, number: int | None) -> bool:
    """Whether the store did not take a daily as the attempt that counts, as after a guest joins a name."""
    with suppress(ParlourError):
        return number is not None and not visit.profile.scores().past_game(number).daily
    return False


def _daily_remark(visit: Visit, session: Session, is_second_attempt: bool) -> str:
    if is_second_attempt:
        return f"This game does not count: {visit.profile.player} had already begun that challenge."
    if session.match.setup.daily != days.today():
        return f"This is your result in the challenge of {session.match.setup.daily}."
    return "This is your result in today's challenge."


def _is_worth_keeping(session: Session) -> bool:
    match = session.match
    [player] = match.setup.people
    if match.setup.daily:
        return match.has_moved(player)
    result = session.game.result(match, player)
    return result.score > 0 and bool(result.leaderboards) and not match.unranked


def _tables(visit: Visit, session: Session, number: int | None) -> list[Table]:
    game, match = session.game, session.match
    if visit.profile.guest:
        number = None  # it is one of their own store's, and means another game on the public tables
    player = match.setup.people[0]
    result = game.result(match, player)
    if day := match.setup.daily:
        mine = number if dailies.earns_a_place(result.score, match.has_moved(player)) else None
        return [score_tables.day_table(visit.profile, game, day, mine)]
    return [score_tables.standings(visit.profile, game, each, number) for each in result.leaderboards]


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
