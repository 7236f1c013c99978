"""Ratings, by the Weng-Lin model that `openskill` implements, on a scale like that of chess."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce


class Rating(NamedTuple):
    """An estimate of a player's strength. The defaults are a newcomer's."""

    mu: float = 1500.0
    sigma: float = 200.0  # its standard deviation


def after_game(first: Rating, second: Rating, winner: int | None) -> tuple[Rating, Rating]:
    """Both players' new ratings. `winner` is a seat, or None for a draw."""
    model = _model()
    teams = [[model.rating(*first)], [model.rating(*second)]]
    ranks = [0.0 if winner in (seat, None) else 1.0 for seat in (0, 1)]
    [one], [other] = model.rate(teams, ranks=ranks)
    return Rating(one.mu, one.sigma), Rating(other.mu, other.sigma)


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # it takes as long to load as the first frame does

    # With this beta, a lead of 200 between settled ratings wins three games in four.
    # Tau is how much a player may change from one game to the next.
    return PlackettLuce(*Rating(), beta=120.0, tau=5.0)
