cimport cython

from parlour.games.dots.engine.features cimport Features
from parlour.games.dots.engine.network cimport Network
from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Key, TranspositionTable

cdef int RIM, FIRST_JUNCTION, LONG, UNBOUNDED, NO, YES, UNKNOWN
cdef int _POLL_EVERY, _RATED_WHEN_PRUNING, _NO_MOVE, _SHAPE_FROM, _FAILED, _PASSED_OVER, _UNTRIED
cdef int _PER_JOIN, _INNER, _PER_BOX_GIVEN, _PER_RATING, _WORKS, _FAILS, _HISTORY_SIZE

@cython.final
cdef class Search:
    cdef readonly long long nodes
    cdef public long samples_from
    cdef readonly list samples
    cdef TranspositionTable table
    cdef Features _features
    cdef Network _network
    cdef Stack _stack
    cdef Key[8384] _keys_after
    cdef float[8384] _priority
    cdef int[8192] _history
    cdef object _stopped
    cdef long long _next_poll
    cdef float _min_rating
    cdef long _rated_from
    cdef Key _key_mask

    cdef bint solve(self, Stack stack, long first, long last, long boxes, long target) except -1
    @cython.locals(paired=long, reached=bint)
    cdef bint _reaches(self, long first, long last, long boxes, long target) except -1
    @cython.locals(reached=bint)
    cdef bint _reaches_by_shape(self, long first, long last, Key key, long boxes, long target) except -1
    cdef long _working_move(self, long first, long last, Key key, long boxes, long target) except -2
    @cython.locals(gain=long)
    cdef bint _works(self, long first, long last, long opened, long boxes, long target) except -1
    cdef long _known_to_work(self, long first, long last, Key key, long target) noexcept
    @cython.locals(rated=bint, priority=float, rating=float)
    cdef void _weigh_moves(self, long first, long last, long target) noexcept
    @cython.locals(shortest_of_kind=int)
    cdef inline bint _is_needless(self, long first, long last, long chain, long target) noexcept
    @cython.locals(best=long, most=float)
    cdef inline long _best_untried(self, long first, long last) noexcept
    cdef inline void _update_history(self, long chain, long target, int result) noexcept
    @cython.locals(at=Key)
    cdef inline long _history_index(self, long chain, long target) noexcept
    cdef inline void _record(self, Key key, long target, bint reached) noexcept
    @cython.locals(chains=int)
    cdef inline Key _table_key(self, Key key) noexcept
    cdef _leave_sample(self, long first, long last, long working, long target)

cdef long _to_thwart(long target, long given) noexcept
