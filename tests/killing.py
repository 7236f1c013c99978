"""What a process would leave behind if it were killed at each step of something.

A stopped process has put on the disk exactly what a killed one has. So one run, stopped at every step while
its folder is copied, shows every death. Its locks stay with the original, as a dead process's would be gone.
"""

import os
import shutil
import signal
import sys
import traceback
from pathlib import Path

# Whatever else a process does changes nothing on the disk.
_WRITING = {"open", "write", "rename", "replace", "unlink", "rmdir", "mkdir", "utime", "execute", "close"}


def left_by_each_death(folder, work):
    """Do `work(folder)` in another process, and return a copy of the folder in each state that it has."""
    if not (pid := os.fork()):
        _work_in_steps(work, folder)
    copies, before, steps = [], None, 0
    try:
        while True:
            _, status = os.waitpid(pid, os.WUNTRACED)
            if (now := _contents(folder)) != before:
                copies.append(shutil.copytree(folder, Path(f"{folder}-{steps}"), symlinks=True))
            if not os.WIFSTOPPED(status):
                break
            before, steps = now, steps + 1
            os.kill(pid, signal.SIGCONT)
    except BaseException:
        os.kill(pid, signal.SIGKILL)  # or it would stay stopped for ever
        raise
    assert status == 0
    assert steps > 20 and len(copies) > 2, "too few steps were seen"
    return copies


def _contents(folder):
    """A -shm file is left out: even reading changes it, and SQLite makes it afresh after a death."""
    paths = [path for path in folder.rglob("*") if not path.name.endswith("-shm")]
    return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


def _work_in_steps(work, folder):
    def stop_before_writing(frame, event, function):
        if event == "c_call" and function.__name__ in _WRITING:
            os.kill(os.getpid(), signal.SIGSTOP)

    try:
        sys.setprofile(stop_before_writing)
        work(folder)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
