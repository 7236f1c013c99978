"""The hangman bot beside a letter-frequency baseline: python -m benchmarks.hangman

The bot is seldom hanged, so each game stops after a set number of words.
"""

import argparse
from collections import Counter
from statistics import mean

from benchmarks.timing import Timed
from parlour.core.match import Match
from parlour.core.playout import turns
from parlour.core.rng import Rng
from parlour.core.rules import Bot, Setup
from parlour.games.hangman.bot import Guesser
from parlour.games.hangman.rules import DEAL, MODES, NEXT, VERSION, Hangman, HangmanView
from parlour.games.hangman.words.dealer import Dealer
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import Reading, bundled, read_words

_LETTERS = letters_of("en")


def _by_frequency(words: list[str]) -> Bot:
    """Plays the free letters, then the others from the commonest in the list down."""
    counts = Counter(letter for word in words for letter in set(_LETTERS.of(word)))
    order = "".join(letter for letter, _ in counts.most_common())

    def bot(view: HangmanView, rng: Rng) -> str:
        if view.solved:
            return NEXT
        return next(letter for letter in view.free + order if letter not in view.hits + view.misses)

    return bot


def _play(bot: Bot, words: list[str], mode: str, seed: str, limit: int) -> tuple[HangmanView, list[bool]]:
    """The last view, and whether each word was flawless."""
    match = Match(Hangman, Setup("hangman", VERSION, seed, ("bot",), {"mode": mode}))
    dealer, flawless = Dealer(words, seed), []
    for _ in turns(match, {"bot": bot}, lambda: DEAL + dealer.deal(match.rules.dealt)):
        view = match.rules.view(None)
        if view.solved:
            flawless.append(not view.misses)
        if view.victories >= limit:
            return view, flawless
    return match.rules.view(None), [*flawless, False]


def _report(name: str, bot: Bot, words: list[str], mode: str, games: int, limit: int) -> float:
    timed = Timed(bot)
    played = [_play(timed, words, mode, str(seed), limit) for seed in range(games)]
    ends = [view for view, _ in played]
    flawless = [word for _, words in played for word in words]
    score = mean(view.score for view in ends)
    print(
        f"{mode:6} {name:9} mean score {score:7.0f}, {mean(view.victories for view in ends):5.1f} victories,"
        f" {mean(flawless):4.0%} flawless, hanged in {sum(view.hanged for view in ends)} of {games},"
        f" slowest move {timed.slowest * 1000:.0f} ms"
    )
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--limit", type=int, default=100, help="words in a game, at most")
    parser.add_argument("--words", metavar="FILE", help="play normal mode with this list")
    args = parser.parse_args()
    lists = {mode: bundled(mode) for mode in MODES}
    if args.words:
        lists = {"normal": read_words(args.words, Reading()).words}
    for mode, words in lists.items():
        ours = _report("bot", Guesser(words), words, mode, args.games, args.limit)
        baseline = _report("frequency", _by_frequency(words), words, mode, args.games, args.limit)
        print(f"{mode:6} the bot scores {ours / baseline:.0f} times as much")


if __name__ == "__main__":
    main()
