from collections import Counter

from parlour.core.rng import Rng


def test_the_numbers_are_pinned():
    rng = Rng("parlour", "level 3")
    assert [rng.below(1000) for _ in range(5)] == [902, 361, 96, 507, 686]


def test_labels_keep_streams_apart():
    assert len({Rng(*names).below(2**60) for names in (("a", "b"), ("ab", ""), ("a", "c"), ("b", "a"))}) == 4


def test_choices_are_even():
    rng = Rng("even")
    assert all(900 < count < 1100 for count in Counter(rng.choice("abcdef") for _ in range(6000)).values())
