"""What `dots --bot` runs."""

import argparse
import sys
from io import StringIO

from parlour.app.own_bot import showing_traceback
from parlour.app.request import Request
from parlour.app.sparring import load_opponent, spar
from parlour.cli.running import at_terminal


def play_own_bot(args: argparse.Namespace, request: Request) -> None:
    profile, printed = args.profile(), StringIO()
    with showing_traceback():
        bot = load_opponent(profile, args.against)
        try:
            at_terminal(profile, lambda visit: spar(visit, request, bot, printed))
        finally:
            sys.stderr.write(printed.getvalue())
