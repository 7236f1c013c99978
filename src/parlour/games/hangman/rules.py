"""The rules of arcade hangman.

The house deals each word as a move, so the rules need no word list. Letters are compared folded.
"""

from typing import NamedTuple

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.rules import HOUSE, Setup, Status
from parlour.games.hangman.letters import LONGEST, fault, fold, letters, spell

VERSION = 1
MODES = ("easy", "normal", "hard")
DEAL, NEXT = "deal ", "next"
HIDDEN = "_"
FULL = 10  # energy
CHAIN = 3  # the correct letters in a row that start chain mode
STREAK = 3  # the flawless words in a row that start the streak bonus
ALPHABET = "abcdefghijklmnopqrstuvwxyz"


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


class HangmanView(NamedTuple):
    mode: str
    mask: str = ""  # the word, with "_" for each hidden letter; empty before the first deal
    answer: str = ""  # the word, once it is solved or the player is hanged
    hits: str = ""  # the correct letters played on this word, folded, in order
    misses: str = ""  # and the wrong ones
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

    @property
    def earned(self) -> int:
        """The points that this word has brought so far."""
        return sum(amount for kind, amount in self.awards if kind != "energy")


class Hangman:
    def __init__(self, setup: Setup) -> None:
        self._player = setup.solo()
        mode = setup.options.get("mode")
        if mode not in MODES:
            raise ParlourError("mode must be easy, normal or hard")
        if not isinstance(setup.options.get("words", ""), str):
            raise ParlourError("words must be the path of a file")
        self.dealt: list[str] = []
        self._dealing = True
        self._best = 0
        self._now = HangmanView(mode)

    def play(self, player: str, move: str) -> None:
        if player != (HOUSE if self._dealing else self._player) or self._now.hanged:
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
        """Any letter of any alphabet may be played. Listing the word's own would give it away."""
        now = self._now
        if player != self._player or self._dealing or now.hanged:
            return []
        return [NEXT] if now.solved else sorted(set(ALPHABET + now.free) - set(now.hits + now.misses))

    def view(self, player: str | None) -> HangmanView:
        return self._now

    def status(self) -> Status:
        now = self._now
        return Status("hanged" if now.hanged else "", {self._player: now.score}, 0 if self._dealing else None)

    def _deal(self, move: str) -> None:
        word = move.removeprefix(DEAL)
        if word == move or len(word) > LONGEST or word != spell(word) or fault(word):
            raise IllegalMove("that is not a word to deal")
        self.dealt.append(word)
        self._dealing = False
        folded = letters(word)
        free = "".join(dict.fromkeys(folded[0] + folded[-1]))
        mask = "".join(char if fold(char) in ("", *free) else HIDDEN for char in word)
        now = self._now._replace(
            mask=mask, answer="", hits="", misses="", free=free, chain=0, solved=False, awards=()
        )
        self._now = now._replace(maximum=_maximum(now, word))

    def _guess(self, move: str) -> None:
        before, word = self._now, self.dealt[-1]
        letter = fold(move) if len(move) == 1 else ""
        if not letter:
            raise IllegalMove("that is not a letter")
        if letter in before.hits + before.misses:
            raise IllegalMove(f"{letter} has been played")
        now = (_right if letter in letters(word) else _wrong)(before, word, letter)
        if now.solved and now.earned > self._best:
            self._best = now.earned
            now = now._replace(best_word=word)
        self._now = now._replace(maximum=_maximum(now, word), fresh=len(now.awards) - len(before.awards))


def _wrong(now: HangmanView, word: str, letter: str) -> HangmanView:
    now = now._replace(misses=now.misses + letter, energy=now.energy - 1, chain=0, streak=0, last="wrong")
    return now if now.energy else now._replace(hanged=True, answer=word)


def _right(now: HangmanView, word: str, letter: str) -> HangmanView:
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
    return now if HIDDEN in mask else _victory(now, word)


def _victory(now: HangmanView, word: str) -> HangmanView:
    rates = _RATES[now.mode]
    now = now._replace(solved=True, answer=word, victories=now.victories + 1)
    if not now.misses:
        now = _pay(now._replace(streak=now.streak + 1), "flawless", rates.flawless)
        if now.streak >= STREAK:
            now = _pay(now, "streak", now.streak * rates.streak)
    now = _pay(now, "victory", len(letters(word)) * now.energy)
    if rates.refill and now.victories % 2 == 0:
        now = _heal(now, 1 if now.victories % rates.refill else FULL)
    return now


def _pay(now: HangmanView, kind: str, points: int) -> HangmanView:
    return now._replace(score=now.score + points, awards=(*now.awards, Award(kind, points)))


def _heal(now: HangmanView, most: int) -> HangmanView:
    gain = min(most, FULL - now.energy)
    return (
        now._replace(energy=now.energy + gain, awards=(*now.awards, Award("energy", gain))) if gain else now
    )


def _maximum(now: HangmanView, word: str) -> int:
    """What perfect play earns: the free letters first, since the last hidden one ends the word."""
    if not (now.solved or now.hanged):
        for letter in dict.fromkeys(now.free + letters(word)):
            if letter not in now.hits:
                now = _right(now, word, letter)
    return now.earned
