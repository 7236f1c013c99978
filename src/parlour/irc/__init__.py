"""Hangman on IRC, in place of irccd and its plugin.

`syntax`, `config`, `templates` and `words` read what the operator wrote. `bot` turns a line that was heard
into a reply and knows no socket: `service` runs it over a `connection`, and `local` at a prompt.
"""
