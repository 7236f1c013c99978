"""Teaching dots: what can be proved of a position, and how to say it."""
