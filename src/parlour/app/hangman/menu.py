"""Hangman with other words: in another language, from a file, or from a friend."""

from collections.abc import Sequence

from parlour.app.hangman.friend import ask_for_a_word
from parlour.app.play import demo, series
from parlour.app.play.request import Request, last_choices, require_room
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Question, stepped
from parlour.games import load
from parlour.games.hangman.game import GAME
from parlour.games.hangman.rules import MODES
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, USUAL
from parlour.games.hangman.words.letters import letters_of

_VALUES: dict[str, Sequence[str]] = {"language": tuple(LANGUAGES), "mode": MODES}
# By their entries' actions. They are loaded late, since they bring the hall's store.
_HALL_SCREENS = {
    "lists": "parlour.app.hangman.lists.owning:my_lists",
    "code": "parlour.app.hangman.lists.joining:ask_for_a_code",
}
_FILE = Question("File:", explanation="A word a line and perhaps its clue, or a workbook", names_a_file=True)


def hangman_menu(visit: Visit) -> None:
    choices = {"language": visit.profile.settings.language, **last_choices(visit, GAME.name)}
    file = ""  # the last one named
    while chosen := visit.choose(lambda: _menu(visit, choices)):
        action = chosen.action
        try:
            if action in choices:
                choices[action] = stepped(_VALUES[action], choices[action], chosen.change or 1)
            elif action == "start":
                _start(visit, choices)
            elif action == demo.ENTRY.action:
                demo.watch(visit, GAME)
            elif action == "friend":
                _play_with_a_friend(visit, choices)
            elif action in _HALL_SCREENS:
                load(_HALL_SCREENS[action])(visit, visit.hall)
                visit.front.at("/hangman")
            else:
                file = _play_a_file(visit, choices, file)
        except ParlourError as error:
            visit.apologise(error)


def _menu(visit: Visit, choices: dict[str, str]) -> Menu:
    language = choices["language"]
    words = BUNDLED.get(language, BUNDLED[USUAL])
    about = "" if language in BUNDLED else "own words only"
    entries = [
        Entry("start", "Start", f"with Parlour's {words} words", "1"),
        Entry("language", "Language", about, "2", LANGUAGES[language].name),
        Entry("mode", "Mode", "", "3", choices["mode"]),
        Entry("friend", "A word for a friend", "one types it, the other guesses", "4", gap=True),
    ]
    if visit.profile.may_name_files:
        entries.append(Entry("file", "A word file", "your own list, with clues", "5"))
    elif visit.hall:
        entries.append(Entry("lists", "Word lists", "for a class, or a word to send by a link", "5"))
        entries.append(Entry("code", "Class code", "play your teacher's words", "6"))
    entries.append(demo.ENTRY._replace(gap=True))
    return Menu("Hangman in your language, with your own words", entries, logo="HANGMAN")


def _start(visit: Visit, choices: dict[str, str]) -> None:
    if choices["language"] in BUNDLED:
        visit.remember(GAME.name, choices)
    series.play(visit, Request(GAME, choices))


def _play_a_file(visit: Visit, choices: dict[str, str], last_named: str) -> str:
    """Ask until a file can be played, or the person cancels. Returns the last name given."""
    while name := visit.ask(_FILE._replace(default=last_named)):
        last_named = name
        try:
            series.play(visit, Request(GAME, {**choices, "words": name, "header_sets_language": True}))
        except ParlourError as error:
            visit.apologise(error)
        else:
            break
    return last_named


def _play_with_a_friend(visit: Visit, choices: dict[str, str]) -> None:
    """Play game after game at one keyboard, each with a new word from the friend."""
    while card := ask_for_a_word(visit, letters_of(choices["language"])):
        word, clue = card
        request = Request(GAME, {**choices, "word": word, "clue": clue})
        match = request.match(visit, request.plan(visit))
        require_room(visit, GAME, match)
        if not series.play_one(visit, request, match):
            return
