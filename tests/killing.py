"""Killing a process at every step of something, to see what each death leaves behind."""

import itertools
import os
import signal
import sys
import traceback

# Whatever else a process does changes nothing on the disk.
_WRITING = {"open", "write", "rename", "replace", "unlink", "rmdir", "mkdir", "utime", "execute", "close"}


def killed_at_each_step(prepare, work):
    """For each step in turn: `prepare()`, `work` on its result in a process that dies there, and yield."""
    for step in itertools.count(1):
        subject = prepare()
        if not (pid := os.fork()):
            _work_until(step, work, subject)
        _, status = os.waitpid(pid, 0)
        assert status in (0, signal.SIGKILL)
        yield subject
        if status == 0:
            assert step > 20, "too few steps were seen"
            return


def _work_until(step, work, subject):
    steps = itertools.count(1)

    def die_in_time(frame, event, function):
        if event == "c_call" and function.__name__ in _WRITING and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(die_in_time)
        work(subject)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
