"""Locks that the kernel lets go when their process dies, however it dies."""

from contextlib import suppress


def lock(descriptor: int, wait: bool = False) -> bool:
    """Lock an open file until it is closed. False if another process has it."""
    try:
        import fcntl
    except ImportError:  # not POSIX: play on without locks
        return True
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        return True
    return False
