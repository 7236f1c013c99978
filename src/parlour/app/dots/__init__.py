"""The screens that only dots has: its menu, lessons, the review and a game against your own bot."""
