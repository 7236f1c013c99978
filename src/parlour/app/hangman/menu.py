"""Hangman with other words: in another language, from a file, or from a friend."""

import os
from collections.abc import Mapping, Sequence

from parlour.app.play import series
from parlour.app.play.request import Request, require_room
from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import ANSWER, Entry, Menu, Question
from parlour.games.hangman.game import GAME
from parlour.games.hangman.rules import LONGEST_CLUE, MODES
from parlour.games.hangman.words.languages import BUNDLED, LANGUAGES, USUAL
from parlour.games.hangman.words.letters import LONGEST
from parlour.store.profile import HALL_WORDS

_VALUES: dict[str, Sequence[str]] = {"language": tuple(LANGUAGES), "mode": MODES}
_WORD = Question(
    "Word:", limit=LONGEST, explanation="Type a word for your friend. It stays hidden.", hidden=True
)
_FILE = Question("File:", explanation="A word a line and perhaps its clue, or a workbook")
_CLUE = Question("Clue:", limit=LONGEST_CLUE, explanation="Give a clue, if you like.")


def hangman_menu(visit: Visit) -> None:
    mode = visit.remembered(GAME.name).get("mode")
    choices = {"language": visit.profile.settings.language, "mode": mode if mode in MODES else "normal"}
    file = ""  # the last one named
    while chosen := visit.choose(lambda: _menu(visit, choices)):
        action = chosen.action
        try:
            if action in choices:
                values = _VALUES[action]
                index = values.index(choices[action]) + (chosen.change or 1)
                choices[action] = values[index % len(values)]
            elif action == "start":
                _start(visit, choices)
            elif action == "friend":
                _play_with_a_friend(visit, choices)
            elif action == "offered":
                series.play(visit, Request(GAME, {**choices, "words": HALL_WORDS}))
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
    elif os.path.exists(HALL_WORDS):
        entries.append(Entry("offered", "This hall's words", "a list that its host has chosen", "5"))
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


def ask_for_a_word_to_send(visit: Visit) -> Request | None:
    """Ask for a word that a friend will guess by a link, in the setter's language."""
    request = _ask_for_a_word(visit, {"language": visit.profile.settings.language})
    if request and not request.plan(visit).options["alphabet"]:
        raise ParlourError("there is no alphabet to offer for that word, and a phone would need one")
    return request


def _ask_for_a_word(visit: Visit, choices: Mapping[str, str]) -> Request | None:
    word = visit.ask(_WORD)
    if not word:
        return None
    Request(GAME, {**choices, "word": word}).plan(visit)  # a bad word is refused before its clue is typed
    verb, _, clue = visit.decide(_CLUE).partition(" ")
    return Request(GAME, {**choices, "word": word, "clue": clue}) if verb == ANSWER else None


def _play_with_a_friend(visit: Visit, choices: dict[str, str]) -> None:
    """Play game after game at one keyboard, each with a new word from the friend."""
    while request := _ask_for_a_word(visit, choices):
        match = request.match(visit, request.plan(visit))
        require_room(visit, GAME, match)
        if not series.play_one(visit, request, match):
            return
