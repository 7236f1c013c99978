cimport cython

from parlour.games.dots.engine.intuition cimport Intuition
from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Key, Transpositions

cdef int RIM, FIRST_JUNCTION, LONG, UNBOUNDED, NO, YES, UNKNOWN
cdef int _POLL_EVERY, _RATED_IN_GUESSES, _NO_MOVE, _SHAPE_FROM, _FAILED, _PASSED_OVER, _UNTRIED
cdef int _PER_JOIN, _INNER, _PER_BOX_GIVEN, _PER_RATING, _WORKS, _FAILS, _HABITS

@cython.final
cdef class Search:
    cdef readonly long long nodes
    cdef public long lessons_from
    cdef readonly list lessons
    cdef Transpositions _table
    cdef Intuition _intuition
    cdef Stack _stack
    cdef Key[8384] _keys_after
    cdef float[8384] _promise
    cdef int[8192] _habits
    cdef object _stopped
    cdef long long _next_poll
    cdef float _doubt
    cdef long _rated_from
    cdef Key _key_mask

    @cython.locals(paired=long, reached=bint)
    cdef bint _reaches(self, long first, long last, long boxes, long target) except -1
    @cython.locals(reached=bint)
    cdef bint _reaches_by_shape(self, long first, long last, Key key, long boxes, long target) except -1
    cdef long _working_move(self, long first, long last, Key key, long boxes, long target) except -2
    @cython.locals(gain=long)
    cdef bint _works(self, long first, long last, long opened, long boxes, long target) except -1
    cdef long _known_to_work(self, long first, long last, Key key, long target) noexcept
    @cython.locals(rated=bint, promise=float, rating=float)
    cdef void _weigh_moves(self, long first, long last, long target) noexcept
    @cython.locals(shortest_of_kind=int)
    cdef inline bint _is_needless(self, long first, long last, long chain, long target) noexcept
    @cython.locals(best=long, most=float)
    cdef inline long _most_promising(self, long first, long last) noexcept
    cdef inline void _learn(self, long chain, long target, int result) noexcept
    @cython.locals(place=Key)
    cdef inline long _habit(self, long chain, long target) noexcept
    cdef inline void _record(self, Key key, long target, bint reached) noexcept
    @cython.locals(chains=int)
    cdef inline Key _table_key(self, Key key) noexcept
    cdef _leave_lesson(self, long first, long last, long working, long target)

cdef long _to_thwart(long target, long given) noexcept
