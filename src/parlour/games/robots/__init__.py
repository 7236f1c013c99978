"""Robots, after Allan Black's game of 1984."""
