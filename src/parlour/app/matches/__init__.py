"""Games between two visitors to a hall, which last: offers, play, the ladder and tournaments."""
