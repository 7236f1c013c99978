"""The judge of a hall, in its own process."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

from parlour.app.dots.judge_process import JudgeProcess
from parlour.games.dots.coach.facts import position
from tests.tmux import until


def test_a_judge_sleeps_while_its_reader_is_lost_and_goes_on_when_they_are_back():
    lost, stopped = Event(), Event()
    children = Path("/proc/thread-self/children")
    before = set(children.read_text().split())
    with closing(JudgeProcess(8, lost.is_set)) as judge, ThreadPoolExecutor() as threads:
        [pid] = set(children.read_text().split()) - before

        def naps():
            status = Path(f"/proc/{pid}/status").read_text()
            return int(status.partition("\nvoluntary_ctxt_switches:")[2].split()[0])

        lost.set()
        margin = threads.submit(judge.margin, position(5, 5, set()), 0, stopped.is_set)
        try:
            until(lambda: naps() > 10)  # a judge that thinks never gives the processor up
            lost.clear()
            until(lambda: "(running)" in Path(f"/proc/{pid}/status").read_text())
        finally:
            stopped.set()
        assert margin.result() is None
