cimport cython

from parlour.games.dots.engine.network cimport Network
from parlour.games.dots.engine.stack cimport Key, Stack
from parlour.games.dots.engine.transpositions cimport TranspositionTable

cdef int LONG, NO, RIM, UNKNOWN, YES, NO_MOVE, _WORKS, _FAILS, _HISTORY_SIZE
cdef float _PER_JOIN, _INNER, _PER_BOX_GIVEN, _PER_RATING, _WINDOW, _HOPELESS, _LOOKED_AT, _KNOWN
cdef float _PER_RATING_AHEAD, _PER_REFUTED_REPLY, _PER_LOG_WORK, _WORK_PER_RATING, _WORK_PER_JOIN, _LEAST_WORK
cdef float FAILED, UNTRIED

@cython.final
cdef class History:
    cdef int[8192] _scores

    cdef int score(self, Key move, long aim) noexcept
    cdef void update(self, Key move, long aim, bint worked) noexcept

@cython.final
cdef class MoveOrder:
    cdef Stack _stack
    cdef TranspositionTable _table
    cdef Network _network
    cdef History _history
    cdef float[8384] priority, ratings

    @cython.locals(priority=float)
    cdef void weigh(self, long first, long last, long target, bint rated) noexcept
    @cython.locals(best=long, most=float)
    cdef long best_untried(self, long first, long last) noexcept
    cdef void tried(self, long chain, long target, bint worked) noexcept
    @cython.locals(has_hope=bint, least=float)
    cdef void look_ahead(self, long first, long last, long target) noexcept
    @cython.locals(refuted=long, work=float)
    cdef float _ease_of_refuting(self, long first, long last, long target) noexcept
    cdef inline int _joins(self, long chain) noexcept

cdef long _history_index(Key move, long aim) noexcept
