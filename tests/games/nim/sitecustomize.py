"""Adds nim to any Parlour that has this folder on its PYTHONPATH: its folder, its flags and its row."""

from pathlib import Path

import parlour.cli.games
import parlour.games

HERE = Path(__file__).parent
parlour.games.__path__.append(str(HERE / "games"))
parlour.cli.games.__path__.append(str(HERE / "flags"))
parlour.games.CATALOGUE["nim"] = parlour.games.Listing(
    "nim", "nim", "take the last stick", versus="parlour.games.nim.game:VERSUS"
)
