"""Members of a hall who play 2x2 dots, with no hall running."""

from parlour.store.hall.match_rows import A_DAY, PLAYING, Terms
from parlour.store.hall.matches import Matches
from parlour.store.hall.members import Device, Members
from parlour.store.hall.offers import Offers

CASUAL = Terms("dots", {"rows": 2, "cols": 2}, A_DAY)
RATED = CASUAL._replace(rated=True)


def enrol(db, *names):
    for name in names:
        Members(db).add_devices(name, [Device(f"browser {name}")])


def begin(db, first="ann", second="bob", terms=CASUAL):
    number = Offers(db).make(first, terms, second).id
    Offers(db).accept(number, second)
    return number


def move(db, number, times=1, choose=min):
    """Make moves for whoever is to move, for as long as the match is in play."""
    matches = Matches(db)
    for _ in range(times):
        match = matches.get(number)
        if match.state != PLAYING:
            break
        played = matches.replay(match)
        text = choose(played.rules.moves(match.labels[match.turn]))
        matches.move(number, match.names[match.turn], len(played.moves), text)
    return matches.get(number)


def beat(db, winner, loser, terms=RATED):
    number = begin(db, winner, loser, terms)
    move(db, number, 2)
    Matches(db).resign(number, loser)
    return number
