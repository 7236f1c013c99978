"""The screens that only hangman has."""
