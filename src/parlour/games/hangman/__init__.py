"""Hangman, for the arcade and for IRC."""
