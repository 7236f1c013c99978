"""Conversations and the reply to their last line. The first group is as irccd 4.1.1 plays."""

from typing import NamedTuple

from parlour.irc.templates import DEFAULTS

# Each reply shows its template's name and the keywords that it was given.
TEMPLATES = {name: name + "|#{word}|#{letter}|#{nickname}|#{channel}" for name in DEFAULTS}


class Case(NamedTuple):
    lines: str  # jean's, unless they name francis; H is !hangman
    template: str  # empty for no reply
    word: str = ""
    letter: str = ""
    nickname: str = "jean"
    secret: str = "sky"
    collaborative: bool = False
    private: bool = False

    def steps(self):
        for line in self.lines.split("; "):
            speaker, _, text = line.rpartition(": ")
            yield speaker or "jean", "!hangman" + text[1:] if text.startswith("H") else text


CASES = [
    Case("H", "start", "_ _ _"),
    Case("H; s", "found", "s _ _"),
    Case("H; s; s", "asked", letter="s"),
    Case("H; x", "wrong-letter", letter="x"),
    Case("H; H cheese", "wrong-word", "cheese"),
    Case("H; H s", "wrong-word", "s"),
    Case("H; s; k; y", "win", "sky"),
    Case("H; H sky", "win", "sky"),
    Case("H; y; H", "running", "_ _ y"),
    Case("H sky", "start", "_ _ _"),
    Case("H; a; b; c; d; e; f; g; h; i; j", "dead", "sky"),
    Case("H" + "; x" * 10, "dead", "sky"),
    Case("H; 1", ""),
    Case("H; sk", ""),
    Case("H; H a b", ""),
    Case("H; H a1", ""),
    Case("H; \x01ACTION s\x01", ""),
    Case("H; SHOUT s", "found", "s _ _"),  # sent to the channel's name in capitals
    Case("H; s; k", "wrong-player", letter="k", collaborative=True),
    Case("H; s; francis: k", "found", "s k _", nickname="francis", collaborative=True),
    Case("H; s; francis: k; francis: H sky", "wrong-player", "sky", nickname="francis", collaborative=True),
    Case("H; s; k", "found", "s k _", collaborative=True, private=True),
    Case("H; é", "found", "é _ é", secret="été"),
    Case("H; e", "wrong-letter", letter="e", secret="été"),
    # Where irccd fails.
    Case("H; f", "found", "F _ _ _ _ _ _", secret="FreeBSD"),
    Case("H; H freebsd", "win", "FreeBSD", secret="FreeBSD"),
    Case("H; \x02s\x02", "found", "s _ _"),
    Case("H; \x0304,12s\x03", "found", "s _ _"),
    Case("H; Hsky", ""),
    Case("H; s; NICK jo; k", "wrong-player", letter="k", nickname="jo", collaborative=True),
    Case("H; s; NICK jo; k", "found", "s k _", nickname="jo", private=True),
    Case("H", "start", "_ _ _", private=True),
    Case("H ;  s ; H  sky ", "win", "sky"),
    Case("H; e\u0301", "found", "é _ é", secret="été"),
]
