"""A proof on several cores: forked workers search the same question as their parent, in one table.

A worker reports nothing. It leaves its proofs in the table, where the parent finds them, so the answer never
depends on a worker that is slow or dead.
"""

import mmap
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from multiprocessing import get_context
from multiprocessing.connection import Connection, Pipe

from parlour.games.dots.engine.board import Chain, Stopped
from parlour.games.dots.engine.chains import tangle
from parlour.games.dots.engine.claims import Claims
from parlour.games.dots.engine.search import Search
from parlour.games.dots.engine.transpositions import TranspositionTable

_WORTH_SHARING = 28  # tangled chains; fewer are proved before a worker is of any use


class Team:
    """The workers start at the first hard question, and end when the team or its process does."""

    def __init__(self, search: Search, table: TranspositionTable, workers: int) -> None:
        search.work_with(Claims(table))
        self._search = search
        self._workers = workers
        self._parent = os.getpid()
        self._closed = memoryview(mmap.mmap(-1, 8)).cast("Q")  # how many questions are over, for all to see

    def reaches(self, chains: list[Chain], target: int, stopped: Callable[[], bool]) -> bool:
        """As `Search.reaches`."""
        if tangle(chains) >= _WORTH_SHARING:
            for pipe in self._pipes:
                with suppress(BrokenPipeError):
                    pipe.send((self._closed[0], chains, target))
        try:
            return self._search.reaches(chains, target, stopped)
        finally:
            self._closed[0] += 1

    @cached_property
    def _pipes(self) -> list[Connection]:
        pipes: list[Connection] = []
        with suppress(OSError):  # with no more processes to be had, fewer will do
            for _ in range(self._workers):
                questions, pipe = Pipe(duplex=False)
                pipes.append(pipe)
                with questions:
                    get_context("fork").Process(
                        target=self._work, args=(questions, pipes), daemon=True
                    ).start()
        return pipes

    def _work(self, questions: Connection, parents_pipes: list[Connection]) -> None:
        for pipe in parents_pipes:  # or they would stay open when the parent has gone
            pipe.close()
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                self._help(*questions.recv())

    def _help(self, number: int, chains: list[Chain], target: int) -> None:
        with suppress(Stopped):
            self._search.reaches(
                chains, target, lambda: self._closed[0] != number or os.getppid() != self._parent
            )
