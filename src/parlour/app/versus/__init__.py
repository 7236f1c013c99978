"""Two users of one machine who play each other, each at their own terminal, in any game for two."""
