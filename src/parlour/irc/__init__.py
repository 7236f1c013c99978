"""Hangman on IRC."""
