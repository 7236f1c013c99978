"""Playing on a terminal. These modules are handed a game and never name one."""
