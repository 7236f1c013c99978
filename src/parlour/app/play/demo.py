"""The machine players at work, for anyone to watch."""

from contextlib import closing
from functools import partial

from parlour.app.play.bot_thread import BotThread
from parlour.app.play.ending import AGAIN, LEAVE_OFFER, REPLAY_OFFER
from parlour.app.play.request import Request
from parlour.app.results.replay import replay
from parlour.app.visit import Visit
from parlour.core.controllers import Machine
from parlour.core.game import GameSpec, Requester
from parlour.core.keymap import ENTER
from parlour.core.pages import AWAY, BACK, Ending, Entry, Menu, Offer
from parlour.core.session import Hooks, Session
from parlour.games import all_games, find_game

ENTRY = Entry("demo", "Demo", "watch the machine play", "m")  # for a game's menu
_BREATHER = 4  # seconds between games


def choose(visit: Visit) -> None:
    demos = {game.name: game.demo for game in all_games() if game.demo}
    entries = [
        Entry(name, name.capitalize(), demo.about, key=str(number))
        for number, (name, demo) in enumerate(demos.items(), 1)
    ]
    while chosen := visit.choose(lambda: Menu("Watch the machine play", entries, logo="DEMO")):
        watch(visit, find_game(chosen.action))


def watch(visit: Visit, game: GameSpec) -> None:
    while _show(visit, game):
        pass


def _show(visit: Visit, game: GameSpec) -> bool:
    """Show one demo game, and say whether the onlooker stays for another."""
    assert game.demo and game.bot
    front, effort = visit.front, visit.profile.effort
    plan = game.prepare(game.demo.choices, Requester("Machine", front.size, str, is_narrow=front.is_narrow))
    match = Request(game).match(visit, plan)
    new_bot = partial(game.bot, plan.options, effort.share(len(plan.players)))
    controllers = {}
    if game.demo.pace is not None:
        controllers = {
            player: Machine(BotThread(new_bot, front.wake, effort), game.demo.pace) for player in plan.players
        }
    screen = visit.screen(game, plan.options)
    with closing(Session(game, match, screen, controllers, Hooks(), front.now())) as session:
        visit.run(session)
    if match.quitter:
        return False
    first = plan.players[0]
    headline = f"{first}: {game.result(match, first).summary}"
    offers = Offer(AGAIN, "watch another", ENTER), REPLAY_OFFER, LEAVE_OFFER
    while (action := _take_a_breather(visit, Ending(session.board(), headline, offers))) == "replay":
        replay(visit, game, match)
    return action != BACK


def _take_a_breather(visit: Visit, ending: Ending) -> str:
    """The onlooker's action, or nothing after a moment. One who goes away is waited for, however long."""
    front = visit.front
    until = front.now() + _BREATHER
    visit.show(ending)
    action = ""
    while not action and front.now() < until:
        action = front.wait(until)
    return visit.decide(ending) if action == AWAY else action
