"""A pupil plays a list, game after game, until every word is known.

These games have no journal, no score and no onlooker. What lasts of them is in the pupil's attempts.
"""

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from hashlib import sha256

from parlour.app.play.ending import LEAVE_OFFER
from parlour.app.visit import Visit
from parlour.core.controllers import Here
from parlour.core.errors import IllegalMove
from parlour.core.keymap import ENTER
from parlour.core.match import QUIT, Match
from parlour.core.pages import BACK, Ending, Offer
from parlour.core.rules import HOUSE, Setup
from parlour.core.session import Hooks, Session
from parlour.core.text import plural
from parlour.games.hangman.appearance import appearance
from parlour.games.hangman.game import GAME
from parlour.games.hangman.rules import GENTLE, HangmanView, deal_move
from parlour.games.hangman.screen import HangmanScreen
from parlour.games.hangman.words.letters import letters_of
from parlour.store.hall.database import HallDatabase
from parlour.store.hall.list_report import outcome
from parlour.store.hall.pupils import Attempt, Pupil, Pupils
from parlour.store.hall.word_lists import FOR_A_FRIEND, Deck, WordListRow, WordLists

_PLAYER = "pupil"
_GO_ON = Offer("again", "go on", ENTER)


def practise(visit: Visit, db: HallDatabase, word_list: WordListRow, pupil: Pupil, note: str) -> None:
    """Play until the pupil leaves, or has no word left. `note` is for the first screen."""
    while True:
        session = _Game(visit, Pupils(db), pupil, WordLists(db).deck(word_list.id)).play(note)
        if session.match.quitter:
            return
        deck = WordLists(db).deck(word_list.id)  # its owner may have changed it during the game
        attempts = Pupils(db).attempts(pupil)
        if word_list.kind == FOR_A_FRIEND:
            page = _ending_for_a_friend(session, deck, attempts)
        else:
            page = _ending_for_a_pupil(session, pupil, deck, attempts)
        if visit.decide(page) == BACK:
            return
        note = "First come the words that you missed"


def words_to_play(deck: Deck, attempts: Mapping[str, Attempt], pupil: Pupil) -> list[str]:
    """The words that are not known: one that was left half way, then the missed ones, then the new ones."""

    def rank(word: str) -> tuple[bool, bool, bytes]:
        attempt = attempts.get(word, Attempt())
        shuffled = sha256(f"{pupil.code} {word}".encode()).digest()  # so that neighbours cannot copy
        return not attempt.letters, attempt.first_misses is None, shuffled

    return sorted((word for word in deck.clues if not attempts.get(word, Attempt()).is_known), key=rank)


def progress(deck: Deck, attempts: Mapping[str, Attempt]) -> str:
    known = sum(attempt.is_known for word, attempt in attempts.items() if word in deck.clues)
    return f"You know {known} of {plural(len(deck.clues), 'word')}."


class _Game:
    """One game, which lasts until its words or the energy run out."""

    def __init__(self, visit: Visit, pupils: Pupils, pupil: Pupil, deck: Deck) -> None:
        self._visit = visit
        self._pupils = pupils
        self._pupil = pupil
        self._deck = deck
        self._attempts = pupils.attempts(pupil)
        # Someone who knows them all may play them all again.
        self._words = words_to_play(deck, self._attempts, pupil) or words_to_play(deck, {}, pupil)
        self._dealt = 0
        options = {
            "mode": "normal",
            "language": deck.language,
            "total": len(self._words),
            **appearance(list(deck.clues), letters_of(deck.language)),
        }
        if deck.is_gentle or visit.profile.settings.picture == GENTLE:
            options["picture"] = GENTLE
        self._match = Match(GAME.rules, Setup(GAME.name, GAME.version, "", (_PLAYER,), options))
        # Settings hold a picture even if nobody chose one, so `Visit.screen` would overrule the list's.
        self._screen = HangmanScreen(options, visit.profile.settings.keys_for(GAME))
        self._screen.pupil = pupil.name
        self._screen.sounds &= visit.profile.settings.sound
        self._screen.quits_at_once = True  # since that loses nothing

    def play(self, note: str) -> Session:
        self._resume()
        # A hint, or the sight of a word on quitting, would make the results worthless.
        game = GAME._replace(house=self._dealer, bot=None, reveal=None)
        hooks = Hooks(self._after_move, kept=True)
        session = Session(game, self._match, self._screen, {_PLAYER: Here()}, hooks, self._visit.front.now())
        with closing(session):
            session.tell(note)
            self._visit.run(session)
        return session

    @property
    def _view(self) -> HangmanView:
        view: HangmanView = self._match.rules.view(_PLAYER)
        return view

    def _dealer(self, match: Match) -> Callable[[], str]:
        return self._deal

    def _deal(self) -> str:
        word = self._words[self._dealt]
        self._dealt += 1
        return deal_move(word, self._deck.clues[word])

    def _resume(self) -> None:
        """Deal the first word, and play again any letters that it had when the pupil left."""
        self._match.play(HOUSE, self._deal())
        for letter in self._attempts.get(self._words[0], Attempt()).letters:
            with suppress(IllegalMove):  # the list's language has changed, and with it what a letter is
                self._match.play(_PLAYER, letter)
        if self._view.answer:
            self._keep_attempt()

    def _after_move(self) -> str:
        if self._view.last and self._match.moves[-1].text != QUIT:
            self._keep_attempt()
            if self._screen.sounds and (tune := self._screen.tune(self._view)):
                self._visit.front.sound(tune)
        return ""

    def _keep_attempt(self) -> None:
        view, word = self._view, self._words[self._dealt - 1]
        if view.answer:
            self._pupils.end_try(self._pupil, word, len(view.misses), view.solved)
        else:
            self._pupils.note_letters(self._pupil, word, view.misses + view.hits)


def _ending_for_a_friend(session: Session, deck: Deck, attempts: Mapping[str, Attempt]) -> Ending:
    [word] = deck.clues
    headline = outcome(attempts.get(word)).capitalize()
    remarks = ["Whoever set the word can see how it went."]
    return Ending(session.board(), headline, [LEAVE_OFFER], remarks, won=session.board().view.solved)


def _ending_for_a_pupil(
    session: Session, pupil: Pupil, deck: Deck, attempts: Mapping[str, Attempt]
) -> Ending:
    if not words_to_play(deck, attempts, pupil):
        return Ending(session.board(), f"You know every word, {pupil.name}!", [LEAVE_OFFER], won=True)
    remarks = [
        "A word comes back until you spell it with no wrong letter.",
        f"To go on at home, you need your private code: {pupil.spaced_code}",
    ]
    return Ending(session.board(), progress(deck, attempts), [_GO_ON, LEAVE_OFFER], remarks)
