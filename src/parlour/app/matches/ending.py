"""A match that has ended: its result, the talk that may go on, and a rematch."""

from contextlib import suppress

from parlour.app.matches import offer, talk
from parlour.app.play.ending import LEAVE_OFFER, REPLAY_OFFER, REVIEW_OFFER
from parlour.app.play.past_games import review_and_play
from parlour.app.results.replay import replay
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER
from parlour.core.match import Match
from parlour.core.pages import BACK, Ending, Offer, Play
from parlour.core.ratings import Rating
from parlour.core.screen import LINES_OF_TALK, Remarks
from parlour.games import CATALOGUE, find_game
from parlour.hall.matches import words
from parlour.hall.workers.client import HallClient
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.match_rows import OFFERED, PLAYING, VOID, HallMatch
from parlour.store.hall.matches import Matches
from parlour.store.hall.offers import Offers
from parlour.store.hall.ratings import Ratings
from parlour.store.hall.talk import Talk
from parlour.store.opponents import Tally, tally_against

_REMATCH = Offer("rematch", "rematch", ENTER)
_ACCEPT = Offer("accept", "accept", ENTER)
_NEXT_GAME = Offer("next", "next game", ENTER)
_TALK = Offer("talk", "talk", ("t",))
_ALL_TALK = Offer("all-talk", "all talk", ("a",))


def show(visit: Visit, hall: HallClient, number: int, played: Match) -> int | None:
    """Show the ending until the visitor leaves it. Returns the number of the match to go on to, if any."""
    me, offered = visit.profile.player, None
    while True:
        with hall.database() as db:
            match = Matches(db).get(number)
            seat = match.seat_of(me)
            rematch = None if seat is None else Offers(db).rematch_of(number)
            if rematch and rematch.id == offered and rematch.state != OFFERED:
                return rematch.id
            if offered and not rematch:  # it has been declined or withdrawn
                rematch = Matches(db).get(offered)
                mark_seen(db, rematch, rematch.seat_of(me))
            offered = rematch.id if rematch and rematch.state in (OFFERED, VOID) else None
            page = _page(visit, db, match, played, rematch)
            mark_seen(db, match, seat)
        visit.match_on_show = offered  # so that no notice repeats what the page says
        visit.last_words = [page.headline]
        action = visit.decide(page, wakes=hall.take_change)
        if action == BACK:
            return None
        if action == _NEXT_GAME.action:
            with hall.database() as db:
                return _next_game(db, match, me)
        try:
            offered = _act(visit, hall, match, played, action, offered)
        except ParlourError as error:
            visit.apologise(error)


def mark_seen(db: HallDatabase, match: HallMatch, seat: int | None) -> None:
    if seat is not None and match.unseen & 1 << seat:
        with suppress(ParlourError):  # it then stays in the menu, and no more
            Matches(db).mark_seen(match, seat)


def record_in_words(visit: Visit, db: HallDatabase, opponent: str) -> list[str]:
    """How this visitor has done against someone, with the games from before the hall kept matches."""
    kept = Matches(db).tally(visit.profile.player, opponent)
    tally = Tally(*map(sum, zip(kept, tally_against(visit.profile.games, opponent), strict=True)))
    return [f"You against {opponent}: {tally}."] if any(tally) else []


def _act(
    visit: Visit, hall: HallClient, match: HallMatch, played: Match, action: str, offered: int | None
) -> int | None:
    """Returns the number of the rematch that is now on offer."""
    me = visit.profile.player
    if action == _REMATCH.action:
        with hall.database() as db:
            return Offers(db).rematch(match.id, me, visit.profile.settings.choices()).id
    if action == _ACCEPT.action and offered:
        offer.accept(visit, hall, offered)
    elif action == offer.DECLINE.action and offered:
        offer.call_off(visit, hall, offered)
    elif action == _TALK.action:
        talk.say(visit, hall, match)
    elif action == _ALL_TALK.action:
        talk.converse(visit, hall, match, match.require_seat(me))
    elif action == REPLAY_OFFER.action:
        replay(visit, find_game(match.terms.game), played)
    elif action == REVIEW_OFFER.action:
        review_and_play(visit, played)
    return offered


def _next_game(db: HallDatabase, match: HallMatch, me: str) -> int | None:
    """This player's most urgent game in the same tournament."""
    games = Matches(db).of(me, [PLAYING])
    return next((game.id for game in games if game.tournament == match.tournament), None)


def _page(
    visit: Visit, db: HallDatabase, match: HallMatch, played: Match, rematch: HallMatch | None
) -> Ending:
    me, game = visit.profile.player, find_game(match.terms.game)
    seat = match.seat_of(me)
    offers: list[Offer] = []
    remarks: list[str] = []
    said: tuple[str, ...] = ()
    if seat is not None:
        heard = Talk(db).heard_by(match, me)
        said = talk.lines(visit, match, heard[-LINES_OF_TALK:])
        offers = [*_ways_to_play_on(db, match, rematch, me), _TALK]
        if len(heard) > LINES_OF_TALK and offer.DECLINE not in offers:  # a terminal has no room for both
            offers.append(_ALL_TALK)
        remarks = _rating_in_words(db, match, me) + record_in_words(visit, db, match.names[1 - seat])
        remarks += _rematch_in_words(rematch, me)
    offers += [REPLAY_OFFER, REVIEW_OFFER] if CATALOGUE[game.name].review else [REPLAY_OFFER]
    if visit.front.keyboard:  # there the result covers the game's own words
        remarks += said
    screen = visit.screen(game, played.setup.options)
    view = played.rules.view(None if seat is None else match.labels[seat])
    status = words.terms(match.terms).capitalize()
    play = Play(screen, view, screen.keys, Remarks(talk=said, abandoned=True), kept=True, status=status)
    won = seat is not None and seat == match.winner
    return Ending(play, words.headline(match, played), [*offers, LEAVE_OFFER], remarks, won=won)


def _ways_to_play_on(db: HallDatabase, match: HallMatch, rematch: HallMatch | None, me: str) -> list[Offer]:
    if match.tournament:
        return [_NEXT_GAME] if _next_game(db, match, me) else []
    if rematch is None or rematch.state == VOID:
        return [_REMATCH] if all(match.names) else []
    if rematch.state == OFFERED:
        return [_ACCEPT, offer.DECLINE] if rematch.waits_for(me) else [offer.WITHDRAW]
    return []  # it has been played


def _rematch_in_words(rematch: HallMatch | None, me: str) -> list[str]:
    if rematch and rematch.state == VOID:
        return [f"{words.headline(rematch)}."]
    if rematch and rematch.state == OFFERED and rematch.waits_for(me):
        return [f"{words.opponent(rematch, me)} offers a rematch."]
    return ["You have offered a rematch."] if rematch and rematch.state == OFFERED else []


def _rating_in_words(db: HallDatabase, match: HallMatch, me: str) -> list[str]:
    history = Ratings(db).history(me, match.terms.game) if match.terms.rated else {}
    before = round(Rating().mu)
    for number, rating in history.items():
        if number == match.id:
            change = f"stays at {rating}" if rating == before else f"went from {before} to {rating}"
            return [f"Your rating {change}."]
        before = rating
    return []
