"""Earlier versions, built from this repository's history, as baselines for today's code."""

import subprocess
import sys
from pathlib import Path

COMMIT = "e300ea0"  # the first release
_ROOT = Path(__file__).parents[1]


def release_programs(commit: str = COMMIT) -> Path:
    """The folder of a version's commands. It is installed on first use, just as `make play` installs ours."""
    folder = _ROOT / "build" / commit
    programs = folder / ".venv/bin"
    if not (programs / "parlour").exists():
        folder.mkdir(parents=True, exist_ok=True)
        source = subprocess.run(["git", "archive", commit], cwd=_ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
        subprocess.run(["make", "-s", ".venv/play", f"PYTHON={sys.executable}"], cwd=folder, check=True)
    return programs
