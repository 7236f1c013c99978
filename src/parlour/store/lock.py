"""Locks that the system lets go when their process dies, however it dies.

A locked file can still be read by others, and renamed or removed by its holder.
"""

import errno
import os
import sys
from io import FileIO
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _READ_AND_WRITE = 0xC000_0000
    _OTHERS_MAY_READ_AND_RENAME = 1 | 4  # FILE_SHARE_READ and FILE_SHARE_DELETE
    _CREATE_NEW, _OPEN_EXISTING = 1, 3
    _SHARING_VIOLATION = 32
    _NO_HANDLE = wintypes.HANDLE(-1).value
    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE
    _create_file.argtypes = (
        wintypes.LPCWSTR,
        wintypes.DWORD,
        wintypes.DWORD,
        wintypes.LPVOID,
        wintypes.DWORD,
        wintypes.DWORD,
        wintypes.HANDLE,
    )

    def open_locked(path: Path, new: bool = False) -> FileIO | None:
        """Open a file as its only writer, or return None. Python's own `open` would forbid renaming it."""
        how = _CREATE_NEW if new else _OPEN_EXISTING
        handle = _create_file(str(path), _READ_AND_WRITE, _OTHERS_MAY_READ_AND_RENAME, None, how, 0, None)
        if handle != _NO_HANDLE:
            return FileIO(msvcrt.open_osfhandle(handle, os.O_NOINHERIT), "r+")
        if (code := ctypes.get_last_error()) == _SHARING_VIOLATION:
            return None
        raise ctypes.WinError(code)

else:

    def open_locked(path: Path, new: bool = False) -> FileIO | None:
        """The file, locked until it is closed; or None if another process has it."""
        # Always for writing, without which NFS grants no exclusive lock.
        file = FileIO(path, "x+" if new else "r+")
        try:
            import fcntl

            fcntl.flock(file.fileno(), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except ImportError:  # neither POSIX nor Windows
            pass
        except OSError as error:
            # On a disk that has no locks at all, a game is better kept without one than not kept.
            if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS):
                file.close()
                return None
        return file
