cimport cython

from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Key, Transpositions

cdef int RIM, LOOP, UNBOUNDED, _HABITS, _CERTAIN

@cython.final
cdef class Search:
    cdef readonly long long nodes
    cdef long long _next_poll
    cdef Transpositions _table
    cdef Stack _stack
    cdef object _stopped
    cdef Key[8384] _keys_after
    cdef int[8384] _promise
    cdef int[8192] _habits

    cdef bint _reaches(self, long first, long last, long boxes, long target) except -1
    @cython.locals(given=int)
    cdef bint _look_ahead(self, long first, long last, Key key, long target) noexcept
    @cython.locals(start=int, end=int, given=int, joins=int, inner=int, merit=int)
    cdef int _rate(self, long first, long last, long chain, long target) noexcept
    @cython.locals(worked=int)
    cdef bint _try_moves(self, long first, long last, long boxes, long target) except -1
    cdef bint _works(self, long first, long last, long opened, long boxes, long target) except -1
    cdef long _spare(self, long chain) noexcept
    cdef bint _has_cheaper(self, long first, long last, long chain) noexcept
    cdef long _habit(self, long chain, long target) noexcept
