"""A limit on how fast something may be sent, which lets a short burst through. It is told the time."""


class TokenBucket:
    def __init__(self, rate: float, burst: float, now: float) -> None:
        """The bucket begins full, with `burst` tokens, and gains `rate` tokens a second."""
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._counted_at = now

    def spend(self, amount: float, now: float) -> bool:
        """Take `amount` tokens and return True, or return False if there are too few."""
        self._left = min(self._left + (now - self._counted_at) * self._rate, self._burst)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def wait_for(self, amount: float) -> float:
        """Return the seconds until there will be `amount` tokens. Call it after `spend` has refused."""
        return (amount - self._left) / self._rate
