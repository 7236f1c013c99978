"""Each game's flags, in a module with the game's name."""
