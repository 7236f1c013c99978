"""The ways in which a game or a position of dots is written down, other than a record."""
