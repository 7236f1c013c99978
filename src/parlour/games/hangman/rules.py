"""The rules of arcade hangman.

The house deals each word as a move, so the rules need no word list: `deal WORD`, and after a tab any clue.
Letters are compared folded.
"""

from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup, Status
from parlour.games.hangman.words.languages import LANGUAGES, USUAL
from parlour.games.hangman.words.letters import LONGEST, Letters, letters_of

VERSION = 3  # 2 brought languages, phrases and clues; 3 punctuation, shown articles and short words
MODES = ("easy", "normal", "hard")
COLUMN_OPTIONS = ("word_column", "clue_column")  # of a word file
DEAL, NEXT = "deal ", "next"
HIDDEN = "_"
GENTLE = "gentle"  # the picture for those who would rather not be hanged
FULL = 10  # energy
CHAIN = 3  # the correct letters in a row that start chain mode
STREAK = 3  # the flawless words in a row that start the streak bonus
LONGEST_CLUE = 140  # characters
LONGEST_ALPHABET = 72
_REMEMBERED = 100  # past words in a view


class _Rates(NamedTuple):
    chain: int
    flawless: int
    streak: int
    refill: int  # victories from one full refill to the next; 0 where chains heal instead


_RATES = {
    "easy": _Rates(50, 250, 500, 0),
    "normal": _Rates(100, 500, 2500, 6),
    "hard": _Rates(150, 1000, 5000, 10),
}


class Award(NamedTuple):
    kind: str  # "chain", "flawless", "streak" or "victory", in points; or "energy"
    amount: int


class Past(NamedTuple):
    """A word that has been played."""

    word: str
    misses: int
    solved: bool


class HangmanView(NamedTuple):
    mode: str
    mask: str = ""  # the word, with "_" for each hidden letter; empty before the first deal
    answer: str = ""  # the word, once it is solved or the player is hanged
    hits: str = ""  # the correct letters played on this word, folded, in order
    misses: str = ""  # the wrong letters, likewise
    free: str = ""  # the letters shown at the start that can still be played
    energy: int = FULL
    chain: int = 0  # correct letters in a row
    streak: int = 0  # flawless words in a row
    victories: int = 0
    score: int = 0
    maximum: int = 0  # the most points that this word can bring in all, given the play so far
    solved: bool = False  # the only move is "next"
    hanged: bool = False
    best_word: str = ""  # the solved word that brought the most points
    awards: tuple[Award, ...] = ()  # this word's, in the order paid
    fresh: int = 0  # how many of the awards, at the end, the last move paid
    last: str = ""  # "right" or "wrong" if the last move was a letter
    language: str = USUAL
    alphabet: str = LANGUAGES[USUAL].alphabet  # the letters to offer; empty if the list has no fit one
    clue: str = ""
    total: int = 0  # the words in a list that ends; 0 if the words go on for ever
    past: tuple[Past, ...] = ()  # the latest words of a list that ends
    version: int = VERSION  # of the rules

    @property
    def letters(self) -> Letters:
        return letters_of(self.language, self.version)

    @property
    def done(self) -> bool:
        """Whether the whole list is solved."""
        return 0 < self.total <= self.victories

    @property
    def earned(self) -> int:
        """The points that this word has brought so far."""
        return sum(amount for kind, amount in self.awards if kind != "energy")


def masked(word: str, letters: Letters, found: str = "") -> str:
    """Return a word as it is shown at its start, or once some letters have been found."""
    start, shown = letters.shown_article(word), {"", *letters.free(word), *found}
    return word[:start] + "".join(char if letters.fold(char) in shown else HIDDEN for char in word[start:])


def short_clue(clue: str) -> str:
    return clue if len(clue) <= LONGEST_CLUE else clue[: LONGEST_CLUE - len("...")] + "..."


def deal_move(word: str, clue: str = "") -> str:
    return f"{DEAL}{word}\t{short_clue(clue)}" if clue else DEAL + word


class Hangman:
    def __init__(self, setup: Setup) -> None:
        self._player = setup.solo()
        self._defeat = "out of energy" if setup.options.get("picture") == GENTLE else "hanged"
        self.dealt: list[str] = []
        self._dealing = True
        self._best = 0
        self._now = _opening_view(setup)

    def __copy__(self) -> "Hangman":
        twin = Hangman.__new__(Hangman)
        vars(twin).update(vars(self), dealt=self.dealt.copy())  # nothing else is changed in place
        return twin

    def play(self, player: str, move: str) -> None:
        if self._ending:
            raise IllegalMove("the game is over")
        if player != (HOUSE if self._dealing else self._player):
            raise IllegalMove("it is not your turn")
        if self._dealing:
            self._deal(move)
        elif not self._now.solved:
            self._guess(move)
        elif move == NEXT:
            self._dealing = True
            self._now = self._now._replace(fresh=0, last="")
        else:
            raise IllegalMove("the word is solved")

    def moves(self, player: str) -> list[str]:
        """List the alphabet's unplayed letters. Any letter is legal: the word's own would give it away."""
        now = self._now
        if player != self._player or self._dealing or self._ending:
            return []
        if now.solved:
            return [NEXT]
        alphabet = now.alphabet or now.letters.alphabet
        return sorted(set(alphabet + now.free) - set(now.hits + now.misses))

    def view(self, player: str | None) -> HangmanView:
        return self._now

    def given_up(self) -> HangmanView:
        """Return the view for a player who has quit, with the word that they did not find."""
        now = self._now
        if not now.mask or now.answer:
            return now
        return _close(now, self.dealt[-1])

    def status(self) -> Status:
        timer = 0 if self._dealing else None  # the house deals at once
        return Status(self._ending, {self._player: self._now.score}, timer)

    @property
    def _ending(self) -> str:
        if self._now.hanged:
            return self._defeat
        return "all solved" if self._now.done else ""

    def _deal(self, move: str) -> None:
        letters = self._now.letters
        word, _, clue = move.removeprefix(DEAL).partition("\t")
        fits = move.startswith(DEAL) and len(word) <= LONGEST and len(clue) <= LONGEST_CLUE
        if not fits or word != letters.spell(word) or letters.fault(word):
            raise IllegalMove("that is not a word to deal")
        self.dealt.append(word)
        self._dealing = False
        mask, free = masked(word, letters), letters.free(word)
        now = self._now._replace(
            mask=mask, answer="", clue=clue, hits="", misses="", free=free, chain=0, solved=False, awards=()
        )
        self._now = now._replace(maximum=self._maximum(now))

    def _guess(self, move: str) -> None:
        before, word = self._now, self.dealt[-1]
        letter = before.letters.fold(move) if len(move) == 1 else ""
        if not letter:
            raise IllegalMove("that is not a letter")
        if letter in before.hits + before.misses:
            raise IllegalMove(f"{letter} has been played")
        now = self._right(before, letter) if letter in before.letters.of(word) else _wrong(before, letter)
        if now.solved or now.hanged:
            now = _close(now, word)
        if now.solved and now.earned > self._best:
            self._best = now.earned
            now = now._replace(best_word=word)
        self._now = now._replace(maximum=self._maximum(now), fresh=len(now.awards) - len(before.awards))

    def _right(self, now: HangmanView, letter: str) -> HangmanView:
        word, fold = self.dealt[-1], now.letters.fold
        mask = "".join(
            char if fold(char) == letter else shown for char, shown in zip(word, now.mask, strict=True)
        )
        now = now._replace(
            mask=mask,
            hits=now.hits + letter,
            free=now.free.replace(letter, ""),
            chain=now.chain + 1,
            last="right",
        )
        rates = _RATES[now.mode]
        if now.chain >= CHAIN:
            now = _pay(now, "chain", (now.chain - 2) * rates.chain)
            if not rates.refill:
                now = _heal(now, 1)
        return now if HIDDEN in mask else _victory(now, len(now.letters.of(word)))

    def _maximum(self, now: HangmanView) -> int:
        """Return what perfect play earns: shown letters first, since the last hidden one ends the word."""
        if not (now.solved or now.hanged):
            word, fold = self.dealt[-1], now.letters.fold
            hidden = {fold(char) for char, shown in zip(word, now.mask, strict=True) if shown == HIDDEN}
            for letter in sorted(set(now.letters.of(word)), key=hidden.__contains__):
                if letter not in now.hits:
                    now = self._right(now, letter)
        return now.earned


def _opening_view(setup: Setup) -> HangmanView:
    """Make the view before the first deal. Options may come from a stranger's record, so each is checked."""
    options = setup.options
    mode, language = options.get("mode"), options.get("language", USUAL)
    if mode not in MODES:
        raise ParlourError("mode must be easy, normal or hard")
    for name in (
        "language",
        "alphabet",
        "words",
        "word",
        "clue",
        "scripts",
        "look",
        "picture",
        *COLUMN_OPTIONS,
    ):
        if not isinstance(options.get(name, ""), str):
            raise ParlourError(f"{name} must be text")
    if language not in LANGUAGES:
        raise ParlourError(f"language must be one of {', '.join(LANGUAGES)}")
    letters = letters_of(language)
    alphabet = options.get("alphabet", "" if "words" in options else letters.alphabet)
    if len(alphabet) > LONGEST_ALPHABET or letters.of(alphabet) != alphabet:
        raise ParlourError(f"alphabet must be at most {LONGEST_ALPHABET} small letters")
    total = setup.number("total", 1, 10**9) if "total" in options else 0
    return HangmanView(mode, language=language, alphabet=alphabet, total=total, version=setup.rules)


def _wrong(now: HangmanView, letter: str) -> HangmanView:
    energy = now.energy - 1
    return now._replace(
        misses=now.misses + letter, energy=energy, hanged=energy == 0, chain=0, streak=0, last="wrong"
    )


def _victory(now: HangmanView, length: int) -> HangmanView:
    rates = _RATES[now.mode]
    now = now._replace(solved=True, victories=now.victories + 1)
    if not now.misses:
        now = _pay(now._replace(streak=now.streak + 1), "flawless", rates.flawless)
        if now.streak >= STREAK:
            now = _pay(now, "streak", now.streak * rates.streak)
    now = _pay(now, "victory", length * now.energy)
    if rates.refill and now.victories % 2 == 0:
        refills = now.victories % rates.refill == 0
        now = _heal(now, FULL if refills else 1)
    return now


def _close(now: HangmanView, word: str) -> HangmanView:
    """Reveal a word that is over, and add it to `past` if the list is one that ends."""
    if now.total:
        past = (*now.past, Past(word, len(now.misses), now.solved))
        now = now._replace(past=past[-_REMEMBERED:])
    return now._replace(answer=word)


def _pay(now: HangmanView, kind: str, points: int) -> HangmanView:
    return now._replace(score=now.score + points, awards=(*now.awards, Award(kind, points)))


def _heal(now: HangmanView, most: int) -> HangmanView:
    gain = min(most, FULL - now.energy)
    if not gain:
        return now
    return now._replace(energy=now.energy + gain, awards=(*now.awards, Award("energy", gain)))
