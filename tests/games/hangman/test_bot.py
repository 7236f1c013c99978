import pytest

from parlour.core.match import Match
from parlour.core.rng import Rng
from parlour.core.rules import Setup
from parlour.games.hangman.bot import Guesser
from parlour.games.hangman.rules import MODES, NEXT, VERSION, Hangman
from parlour.games.hangman.words.letters import letters_of
from parlour.games.hangman.words.word_list import bundled
from tests.play import play_out


def guess(bot, word, mode="normal", language="en"):
    """The view at the end of one word. The rules raise for any illegal move."""
    match = Match(Hangman, Setup("hangman", VERSION, "", ("bot",), {"mode": mode, "language": language}))
    view = match.rules.view
    play_out(match, {"bot": bot}, lambda: f"deal {word}", enough=lambda player: view(player).solved)
    return view(None)


def test_a_known_word_earns_the_maximum_and_then_it_asks_for_the_next():
    bot = Guesser(["planet", "rocket"])
    view = guess(bot, "planet")
    assert view.score == 1560
    assert bot(view, Rng("")) == NEXT


def test_it_takes_its_risk_before_it_starts_the_chain():
    bot = Guesser(["planet", "placet"])
    views = [guess(bot, word) for word in ("planet", "placet")]
    assert sorted(len(view.misses) for view in views) == [0, 1]
    assert [view.chain for view in views] == [6, 6]


def test_it_looks_further_than_the_commonest_letter():
    # Four words have an a, but no letter then tells them apart. The o of three words tells all.
    words = ["xabbbx", "xacccx", "xadddx", "xaeeex", "xoiiix", "xioiix", "xiioix"]
    assert sum(not guess(Guesser(words), word).misses for word in words) == 3


@pytest.mark.parametrize("mode", MODES)
def test_it_solves_bundled_words_and_most_with_no_mistake(mode):
    words = bundled(mode)
    bot = Guesser(words)
    views = [guess(bot, word, mode) for word in words[:: len(words) // 100]]
    assert all(view.solved for view in views)
    assert sum(not view.misses for view in views) > 60


def test_it_plays_in_any_alphabet():
    written = "Straße,côté,cote,l'arc-en-ciel,'tis,чайник,한글,किताबें,ice cream,น้ำตาล,où,y,der Regen,¡Hola!"
    words = letters_of("en").spell(written).split(",")
    assert all(guess(Guesser(words), word).solved for word in words)


def test_it_copes_with_words_outside_its_list():
    bot = Guesser(bundled("easy"))
    assert sum(guess(bot, word).solved for word in bundled("hard")[::1000]) >= 6
    view = guess(bot, "чайник")
    assert not any(letter.isascii() for letter in view.hits + view.misses)
    assert guess(Guesser([]), "abcd").solved


def test_it_tells_a_language_s_own_letters_apart():
    bot = Guesser(["cañón", "canon"])
    assert guess(bot, "cañón", language="es").score == guess(Guesser(["camón"]), "camón").score
