"""Hangman on IRC, in place of irccd and its plugin.

`settings` gathers what the operator wrote, through `syntax`, `config` and `templates`. `bot` turns a line
that was heard into a reply and knows no socket; what it remembers is in `conversation`, `conversations` and
`archive`. `service` runs it on each `network` through a `client`, and `local` runs it at a prompt.
"""
