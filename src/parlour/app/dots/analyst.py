"""The coach's thinking, on a thread, so that the screen stays alive."""

from collections.abc import Callable, Iterable
from threading import Event, Thread
from typing import TypeVar

from parlour.app.visit import Visit
from parlour.core.pages import BACK, Page
from parlour.games.dots.coach.judge import Judge, Stopped

T = TypeVar("T")
_THINKING = 12  # times the seconds of a machine's move, for a review or for one position
_UNNOTICED = 0.5  # seconds for which an answer is awaited with no word of it


class Abandoned(Exception):
    """The person has left while the coach was thinking."""


class _Job:
    def __init__(self) -> None:
        self.cancelled = Event()
        self.done = Event()
        self.failure: Exception | None = None


class Analyst:
    """One judge, and one job for it at a time. Leaving a `with` block stops the job."""

    def __init__(self, visit: Visit, seconds: float | None = None, thinks_long: bool = False) -> None:
        """An analyst that `thinks_long` goes on while the person presses keys."""
        effort = visit.profile.effort
        self._process = None
        if thinks_long and (hall := visit.hall):
            from parlour.app.dots.judge_process import JudgeProcess  # only a hall needs it

            self._process = JudgeProcess(effort.megabytes, lambda: hall.is_visitor_lost)
        self.judge = self._process or Judge(effort.megabytes)
        self.seconds = seconds or _THINKING * effort.seconds
        self._visit = visit
        self._job = _Job()
        self._job.done.set()

    def __enter__(self) -> "Analyst":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        if self._process:
            self._process.close()

    def is_busy(self) -> bool:
        """Also raises, on the caller's thread, whatever the job has failed with."""
        is_done = self._job.done.is_set()
        if self._job.failure:
            raise self._job.failure
        return not is_done

    def start(self, work: Callable[[Stopped], Iterable[object]]) -> None:
        """Stop the job in hand, and begin another. It wakes the front at each yield, and at its end."""
        self.stop()
        before, job = self._job, _Job()
        self._job = job
        Thread(target=self._run, args=(work, job, before), daemon=True).start()

    def stop(self) -> None:
        self._job.cancelled.set()

    def answer(self, question: Callable[[Stopped], T | None], meanwhile: Page) -> T:
        """Wait for an answer, with a page if it is slow to come. Raises Abandoned if the person leaves."""
        answers: list[T | None] = []

        def work(stopped: Stopped) -> Iterable[object]:
            answers.append(question(stopped))
            return ()

        self.start(work)
        self._job.done.wait(_UNNOTICED)
        while self.is_busy():
            if self._visit.decide(meanwhile, wakes=self._job.done.is_set) in (BACK, "quit"):
                self.stop()
                raise Abandoned
        [answer] = answers
        assert answer is not None  # only a question that is stopped has none
        return answer

    def _run(self, work: Callable[[Stopped], Iterable[object]], job: _Job, before: _Job) -> None:
        front = self._visit.front
        before.done.wait()
        try:
            if not job.cancelled.is_set():
                for _ in work(job.cancelled.is_set):
                    front.wake()
        except Exception as error:
            job.failure = error
        job.done.set()
        front.wake()
