"""Starts Parlour under wine, with its files in the current folder."""

import ctypes
import os
import sys
import threading
import time

from parlour.cli.main import parlour

# Under wine, and not on Windows, keys reach PDCurses only after one look at the console's input.
kernel = ctypes.WinDLL("kernel32")
STANDARD_INPUT, STANDARD_OUTPUT = -10, -11
event, count = ctypes.create_string_buffer(32), ctypes.c_ulong()
kernel.PeekConsoleInputW(kernel.GetStdHandle(STANDARD_INPUT), event, 1, ctypes.byref(count))


def shrink_when_asked():
    """wine does not pass a terminal's change of size on to its console, so the console is told directly."""
    while not os.path.exists("shrink"):
        time.sleep(0.05)
    corners = (ctypes.c_short * 4)(0, 0, 59, 14)
    kernel.SetConsoleWindowInfo(kernel.GetStdHandle(STANDARD_OUTPUT), True, corners)


threading.Thread(target=shrink_when_asked, daemon=True).start()
os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = os.getcwd()  # where platformdirs looks first
os.environ.pop("PARLOUR_SCORES", None)
sys.argv[0] = "parlour"
parlour()
