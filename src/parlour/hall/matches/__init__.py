"""What the hall itself needs of matches: their clock, and what anyone may read about them."""
