"""The day of the daily challenges, which is the same everywhere."""

import time
from datetime import UTC, datetime


def now() -> datetime:
    return datetime.fromtimestamp(time.time(), UTC)


def today() -> str:
    return now().date().isoformat()
