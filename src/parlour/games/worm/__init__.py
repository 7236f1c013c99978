"""The worm, after theW."""
