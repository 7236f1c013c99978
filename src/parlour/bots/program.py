"""A bot for dots that is a process: a position goes in on a line of JSON, and a move comes out.

Nothing that the process does can hold up the caller, since only other threads touch its pipes.
"""

import codecs
import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple, Self

from parlour.bots import processes
from parlour.bots.loader import BotFailure
from parlour.core.rng import Rng
from parlour.games.dots.rules import DotsView, Line, all_lines, move_for

# A source is a command for the shell, or begins with one of these.
FUNCTION, LEVEL = "py:", "level:"

_LONGEST_ANSWER = 100_000  # bytes
_QUOTED = 60  # characters of a bad answer
_EXIT_TIMEOUT = 0.5  # seconds for a program to end by itself


class TimeLimit(NamedTuple):
    seconds: float  # for a move; the program is told this
    startup: float = 3.0  # more for its first move
    grace: float = 0.25  # more for every move, since a busy machine makes anyone late


def _show(text: str) -> None:
    sys.stderr.write(text)


class Program:
    """A bot that runs until it is closed. It raises BotFailure unless it makes a legal move in time."""

    def __init__(
        self, source: str, limit: TimeLimit, role: str = "the bot", on_stderr: Callable[[str], object] = _show
    ) -> None:
        self._limit = limit
        self._role = role
        self._is_python = source.startswith((FUNCTION, LEVEL))
        self._has_moved = False
        self._is_ready = True  # it owes no answer, and has not failed
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # With -P, a stray random.py in the current folder cannot break the start.
        adapter = [sys.executable, "-P", "-m", "parlour.bots.adapter", source, str(limit.seconds)]
        self._process = processes.start(adapter if self._is_python else source)
        self._stderr_reader = Thread(target=self._read_stderr, args=[on_stderr], daemon=True)
        self._stderr_reader.start()
        Thread(target=self._converse, daemon=True).start()

    def __call__(self, view: DotsView, rng: Rng) -> str:
        self._is_ready = False
        if self._is_python:  # it gets all that it would get in Parlour's own process
            question = pickle.dumps((view, Rng(str(rng.below(2**64)))))
        else:
            question = _position(view, self._limit.seconds)
        self._questions.put(question)
        move = self._move_in(self._await_answer(), view)
        self._has_moved = self._is_ready = True
        return move

    def close(self) -> None:
        self._questions.put(None)
        if self._is_ready and self._has_moved:
            self._stderr_reader.join(_EXIT_TIMEOUT)  # it may have something to save before it ends
        processes.kill(self._process)
        self._stderr_reader.join(_EXIT_TIMEOUT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _await_answer(self) -> bytes:
        seconds = self._limit.seconds + (0 if self._has_moved else self._limit.startup)
        # In two steps, so that a program is not blamed when Parlour itself was suspended with ^Z.
        for timeout in (seconds, self._limit.grace):
            with suppress(Empty):
                return self._answers.get(timeout=timeout)
        if self._process.poll() is not None:  # a child of its own has kept the pipe open
            return b""
        advice = (
            "" if self._has_moved or self._is_python else " (does it end its line, and flush its output?)"
        )
        raise self._failure(f"ran out of time: no answer in {seconds + self._limit.grace:g} s{advice}")

    def _move_in(self, answer: bytes, view: DotsView) -> str:
        if not answer:
            raise self._failure(_how_it_ended(self._exit_status()))
        if len(answer) > _LONGEST_ANSWER:
            raise self._failure(f"flooded its output: a line of over {_LONGEST_ANSWER:,} bytes")
        try:
            move = json.loads(answer)["move"]
        except (ValueError, LookupError, TypeError, RecursionError):
            said = answer.decode(errors="replace").strip()[:_QUOTED]
            raise self._failure(
                f'answered {said!r}, and not {{"move": ["h", 0, 0]}}; anything else belongs on standard error'
            ) from None
        text = " ".join(map(str, move)) if isinstance(move, list) else str(move)
        line = _lines(view.rows, view.cols).get(text)
        if line is None or line in view.drawn:
            raise self._failure(f"made an illegal move: {json.dumps(move)[:_QUOTED]} is not an open line")
        return text

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_TIMEOUT)
        return self._process.returncode

    def _failure(self, cause: str) -> BotFailure:
        return BotFailure(f"{self._role} {cause}")

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        while question := self._questions.get():
            with suppress(OSError):  # it has ended, which reading will show
                stdin.write(question)
                stdin.flush()
            self._answers.put(stdout.readline(_LONGEST_ANSWER + 1))
        with suppress(OSError):
            stdin.close()
        stdout.close()

    def _read_stderr(self, on_stderr: Callable[[str], object]) -> None:
        with self._process.stderr as stderr:  # type: ignore[union-attr]
            for text in codecs.iterdecode(iter(stderr.read1, b""), "utf-8", "replace"):  # type: ignore[union-attr]
                on_stderr(text)


def _position(view: DotsView, seconds: float) -> bytes:
    # Put together by hand, since `json.dumps` would take a fifth of the referee's time.
    drawn = ", ".join([text for line, text in _as_json(view.rows, view.cols) if line in view.drawn])
    lead = view.scores[view.turn] - view.scores[1 - view.turn]
    size = f'"rows": {view.rows}, "cols": {view.cols}'
    return f'{{{size}, "drawn": [{drawn}], "lead": {lead}, "seconds": {seconds}}}\n'.encode()


@lru_cache(maxsize=4)
def _as_json(rows: int, cols: int) -> list[tuple[Line, str]]:
    return [(line, json.dumps(line)) for line in all_lines(rows, cols)]


@lru_cache(maxsize=4)
def _lines(rows: int, cols: int) -> Mapping[str, Line]:
    return {move_for(line): line for line in all_lines(rows, cols)}


def _how_it_ended(status: int | None) -> str:
    if status is None:
        return "closed its output without an answer"
    if status == 0:
        return "ended without an answer; it must go on reading positions until its input ends"
    return f"crashed: killed by signal {-status}" if status < 0 else f"crashed: exit status {status}"
