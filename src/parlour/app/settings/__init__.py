"""The screens for a player's preferences."""
