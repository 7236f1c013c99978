"""The score store, scores.db."""
