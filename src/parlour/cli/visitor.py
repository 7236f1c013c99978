"""What the hall runs for each visitor: the ordinary commands, with a profile that may name no file."""

import fcntl
import sys
import termios
from pathlib import Path

from parlour.app.arrival import admit
from parlour.cli.dispatch import dispatch

if __name__ == "__main__":
    hall, name, *words = sys.argv[1:]
    fcntl.ioctl(0, termios.TIOCSCTTY)  # so that resizes and the hang-up reach us
    dispatch(words[0] if words else "parlour", words, visitor=lambda: admit(Path(hall), name))
