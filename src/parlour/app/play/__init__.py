"""Running one game, and a series of them."""
