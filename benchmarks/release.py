"""Earlier versions, built from this repository's history, as baselines for today's code."""

import subprocess
import sys
from pathlib import Path

RELEASE_1_0, RELEASE_1_1 = "e300ea0", "28476c5"
_ROOT = Path(__file__).parents[1]


def release_programs(commit: str = RELEASE_1_0) -> Path:
    """The folder of a version's commands. It is installed on first use, just as `make play` installs ours."""
    folder = _ROOT / "build" / commit
    programs = folder / ".venv/bin"
    if not (programs / "parlour").exists():
        folder.mkdir(parents=True, exist_ok=True)
        source = subprocess.run(["git", "archive", commit], cwd=_ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
        subprocess.run(["make", "-s", ".venv/play", f"PYTHON={sys.executable}"], cwd=folder, check=True)
    return programs


def both_versions() -> dict[str, Path]:
    """The folders of the commands of release 1.1.0 and of this code, each with the hall's libraries."""
    programs = release_programs(RELEASE_1_1)
    subprocess.run(["make", "-s", ".venv/web"], cwd=programs.parents[1], check=True)
    return {"Release 1.1.0": programs, "This code": Path(sys.executable).parent}
