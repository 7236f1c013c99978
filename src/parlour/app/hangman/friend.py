"""Asking for a word that a friend will guess, at this keyboard or by a link."""

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.keymap import ENTER
from parlour.core.pages import ANSWER, BACK, Offer, Question, Text
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.rules import LONGEST_CLUE
from parlour.games.hangman.words.cards import typed_card
from parlour.games.hangman.words.letters import LONGEST, Letters

_WORD = Question(
    "Word:", limit=LONGEST, explanation="Type a word for your friend. It stays hidden.", hidden=True
)
_CLUE = Question("Clue:", limit=LONGEST_CLUE, explanation="Give a clue, if you like.")
_SEND = Offer("send", "send it", ENTER)
_AGAIN = Offer(BACK, "type it again")


def ask_for_a_word(visit: Visit, letters: Letters) -> tuple[str, str] | None:
    """Return a word and its clue as they are played, or None if the person cancels."""
    typed = visit.ask(_WORD)
    if not typed:
        return None
    typed_card(typed, "", letters)  # a bad word is refused before its clue is typed
    verb, _, clue = visit.decide(_CLUE).partition(" ")
    return typed_card(typed, clue, letters) if verb == ANSWER else None


def ask_for_a_word_to_send(visit: Visit, letters: Letters) -> tuple[str, str] | None:
    """The word was typed unseen, and cannot be mended once it is sent, so it is shown this once."""
    while card := ask_for_a_word(visit, letters):
        word, clue = card
        if not appearance([word], letters)["alphabet"]:
            raise ParlourError("there is no alphabet to offer for that word, and a phone would need one")
        text = f"The word is {letters.capitals(word)}." + (clue and f"\n\nThe clue is: {clue}")
        if visit.decide(Text(text, (_SEND, _AGAIN))) == _SEND.action:
            return card
    return None
