"""The machine players at work, for anyone to watch."""

from contextlib import closing
from functools import partial

from parlour.app.ending import AGAIN, LEAVE_OFFER, REPLAY_OFFER
from parlour.app.replay import replay
from parlour.app.request import Request
from parlour.app.thinker import ThreadedThinker
from parlour.app.visit import Visit
from parlour.core.game import Asker, Game
from parlour.core.keymap import ENTER
from parlour.core.pages import BACK, Ending, Entry, Menu, Offer
from parlour.core.seats import Machine
from parlour.core.session import Hooks, Session
from parlour.games import all_games, find_game

_BREATHER = 4  # seconds between games


def choose(visit: Visit) -> None:
    entries = [
        Entry(game.name, game.title, game.demo.about, key=str(number))
        for number, game in enumerate(all_games(), 1)
    ]
    while chosen := visit.choose(lambda: Menu("Watch the machine play", entries, logo="DEMO")):
        while _show(visit, find_game(chosen.action)):
            pass


def _show(visit: Visit, game: Game) -> bool:
    """Whether the onlooker stays for another."""
    front = visit.front
    plan = game.prepare(game.demo.choices, Asker("Machine", front.size, locate=str))
    match = Request(game).match(visit, plan)
    new_bot = partial(game.bot, plan.options, visit.profile.effort.share(len(plan.players)))
    seats = {}
    if game.demo.pace is not None:
        seats = {
            player: Machine(ThreadedThinker(new_bot, front.wake), game.demo.pace) for player in plan.players
        }
    screen = visit.screen(game, plan.options)
    with closing(Session(game, match, screen, seats, Hooks(), front.now())) as session:
        visit.run(session)
    if match.quitter:
        return False
    first = plan.players[0]
    headline = f"{first}: {game.result(match, first).summary}"
    offers = Offer(AGAIN, "watch another", ENTER), REPLAY_OFFER, LEAVE_OFFER
    while (action := visit.decide(Ending(session.board(), headline, offers), _BREATHER)) == "replay":
        replay(visit, game, match)
    return action != BACK
