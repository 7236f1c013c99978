"""A program that uses all that release 1.1.0 added to `parlour.api`, and prints what it finds."""

import json

from parlour.api import Game, IllegalMove, Rng, imagine, new_bot, new_game

OPTIONS = {
    "hangman": {"mode": "easy", "language": "fr", "words": "words.csv"},
    "robots": {"rows": 12, "cols": 30},
    "dots": {"rows": 2, "cols": 2},
    "worm": {"rows": 4, "cols": 6, "classic": True},
}
NEW_FIELDS = {"hangman": "language alphabet clue total past done", "robots": "army"}


def refusal(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except (IllegalMove, TypeError, ValueError) as error:
        return type(error).__name__


def try_out(name, options):
    game, rng = new_game(name=name, seed=7, **options), Rng("chance")
    found = {"moves": game.moves(), "turn": game.turn, "is_a_game": isinstance(game, Game)}
    found |= {field: getattr(game.view(), field) for field in NEW_FIELDS.get(name, "").split()}
    found["illegal"] = refusal(game.play, move="no move")
    found["bot_moves"] = new_bot(name=name, **options)(game.view(), rng.copy()) in game.moves()
    imagined = imagine(view=game.view(), rng=rng.copy(), words=options.get("words"))
    found["imagined"] = [imagined.moves(), refusal(imagined.record)]
    start = game.copy()
    while not game.over:
        game.play(rng.choice(items=game.moves()))
    found["scores"] = [start.scores, game.scores]
    header, *moves, result = map(json.loads, game.record().splitlines())
    found["record"] = [header["game"], header["seed"], [move[2] for move in moves], result]
    return found


findings = {name: try_out(name, options) for name, options in OPTIONS.items()}
findings["usual_moves"] = {name: len(new_game(name, "7").moves()) for name in OPTIONS}
findings["refusals"] = [refusal(new_game, "dots", rows=0), refusal(new_bot, "robots", level=1)]
findings["level"] = new_bot("dots", level=0)(new_game("dots").view(), Rng("chance"))[0] in "hv"
findings["below"] = Rng("chance").below(limit=1000)
print(json.dumps(findings))
