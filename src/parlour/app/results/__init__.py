"""Finished games: score tables, replays and the days of the daily challenge."""
