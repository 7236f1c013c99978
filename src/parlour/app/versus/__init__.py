"""Two people who play each other, each at their own front end, in any game for two."""
