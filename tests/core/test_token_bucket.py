import pytest

from parlour.core.token_bucket import TokenBucket


def test_a_burst_goes_through_and_then_only_the_rate():
    allowance = TokenBucket(rate=2, burst=3, now=0)
    assert [allowance.spend(1, now=0) for _ in range(4)] == [True, True, True, False]
    assert not allowance.spend(1, now=0.25)
    assert allowance.wait_for(1) == pytest.approx(0.25)
    assert allowance.spend(1, now=0.5)


def test_a_long_rest_saves_up_no_more_than_the_burst():
    allowance = TokenBucket(rate=2, burst=3, now=0)
    assert not allowance.spend(4, now=1000)
    assert allowance.spend(3, now=1000)
