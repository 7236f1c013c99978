"""The numbered menu of dots."""

from contextlib import suppress
from typing import Any

from parlour.app.play import series, unfinished
from parlour.app.play.request import Request
from parlour.app.visit import Choice, Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question
from parlour.core.text import next_initial
from parlour.games.dots.choices import (
    HOTSEAT,
    MANUAL_NAMES,
    RANGES,
    SAVE,
    USUAL,
    initial_of,
    read_choice,
)
from parlour.games.dots.game import GAME

_LEVELS = ("careless", "careful", "keeps control", "the full engine")
_RESTORE = Question("File:", SAVE, explanation="Restore a saved game", names_a_file=True)
_LOGIN = Question("Login:", explanation="Invite a user, or accept: LOGIN [TTY]")


def dots_menu(visit: Visit) -> None:
    if visit.front.keyboard and not unfinished.offer(visit, GAME):  # a browser's card continues it
        return
    choices = last_chosen(visit)
    while chosen := visit.choose(lambda: _menu(visit, choices)):
        try:
            if chosen.action in choices:
                choices[chosen.action] = _changed(visit, chosen, choices[chosen.action])
                visit.remember(GAME.name, {chosen.action: choices[chosen.action]})
            else:
                _start(visit, chosen.action, choices)
        except ParlourError as error:
            visit.apologise(error)


def last_chosen(visit: Visit) -> dict[str, Any]:
    remembered = visit.remembered(GAME.name)
    choices: dict[str, Any] = {**USUAL, "initial": initial_of(remembered, visit.profile.player)}
    for choice in USUAL.keys() & remembered.keys():
        with suppress(ParlourError):
            choices[choice] = read_choice(choice, str(remembered[choice]))
    return choices


def _menu(visit: Visit, choices: dict[str, Any]) -> Menu:
    saved, others = "a saved game", "of this machine"
    if visit.hall:
        saved, others = "your unfinished game", "in the hall"
    entries = [
        Entry("start", "Start", "a game against the computer", "1"),
        Entry("rows", "Length", "rows of boxes", "2", str(choices["rows"])),
        Entry("cols", "Width", "columns of boxes", "3", str(choices["cols"])),
        Entry("level", "Level", _LEVELS[choices["level"]], "4", str(choices["level"])),
        Entry("initial", "Initial", "marks your boxes", "5", choices["initial"]),
        Entry("restore", "Restore", saved, "6"),
        Entry("invite", "Play another user", others, "7"),
        Entry("hotseat", "Hot seat", "two people at one screen", "8"),
        Entry("scores", "High scores", "", "9"),
        Entry("practice", "Practice", "with a coach, and moves to take back", "p", gap=True),
        Entry("learn", "Learn", "lessons and puzzles", "t"),
        Entry("analyse", "Analyse", "any position, or a game from elsewhere", "a"),
        Entry("demo", "Demo", "watch the machine play", "m"),
    ]
    return Menu("Dots: close more boxes than your opponent", entries, logo="DOTS")


def _changed(visit: Visit, chosen: Choice, value: Any) -> Any:
    choice, step = chosen
    if not step:
        return _typed(visit, choice, value)
    if choice == "initial":
        return next_initial(value, step)
    least, most = RANGES[choice]
    return min(max(value + step, least), most)


def _typed(visit: Visit, choice: str, value: Any) -> Any:
    name = MANUAL_NAMES[choice]
    wanted = "one character" if choice == "initial" else "from {} to {}".format(*RANGES[choice])
    question = Question(f"{name.capitalize()}:", str(value), limit=8, explanation=f"The {name}, {wanted}")
    typed = visit.ask(question)
    return read_choice(choice, typed) if typed else value


def _start(visit: Visit, action: str, choices: dict[str, Any]) -> None:
    from parlour.app.dots import importing, lessons
    from parlour.app.play import demo
    from parlour.app.results import scoreboard  # the menu is on the screen sooner without them
    from parlour.app.versus import invite

    request = Request(GAME, choices)
    if action == "start":
        series.play(visit, request)
    elif action == "practice":
        series.play(visit, Request(GAME, {**choices, "practice": True}))
    elif action == "learn":
        visit.front.at("/learn")  # so that a browser's Back leads from a lesson to the list of them
        lessons.learn(visit)
        visit.front.at(f"/{GAME.name}")
    elif action == "analyse":
        importing.analysis_menu(visit)
    elif action == "demo":
        demo.watch(visit, GAME)
    elif action == "hotseat":
        series.play(visit, Request(GAME, choices | HOTSEAT))
    elif action == "restore" and not visit.profile.may_name_files:
        journal = unfinished.claim_latest(visit, GAME.name)
        if journal is None:
            raise ParlourError("you have no unfinished game of dots")
        series.resume(visit, GAME, journal)
    elif action == "restore":
        if name := visit.ask(_RESTORE):
            series.restore(visit, request, name)
    elif action == "invite" and visit.hall:
        from parlour.app.matches import play_someone

        play_someone.choose(visit, visit.hall)
        visit.front.at(f"/{GAME.name}")
    elif action == "invite":
        if words := visit.ask(_LOGIN).split():
            invite.invite(visit, request, *words[:2])
    else:
        scoreboard.browse(visit, GAME, GAME.leaderboards[choices["level"]])
