cimport cython

from parlour.games.dots.engine.features cimport Features
from parlour.games.dots.engine.ordering cimport MoveOrder
from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Key, TranspositionTable

cdef int FIRST_JUNCTION, LONG, UNBOUNDED, NO, YES, UNKNOWN, NO_MOVE
cdef int _POLL_EVERY, _RATED_WHEN_PRUNING, _RATED_IN_PROOFS, _SHAPE_FROM, _LOOK_AHEAD_FROM, _CLAIMED_FROM
cdef float FAILED, PASSED_OVER, PUT_OFF, UNTRIED

@cython.final
cdef class Search:
    cdef readonly long long nodes
    cdef public long samples_from
    cdef readonly list samples
    cdef TranspositionTable table
    cdef Features _features
    cdef MoveOrder _order
    cdef Stack _stack
    cdef object _stopped, _claims
    cdef long long _next_poll
    cdef float _min_rating
    cdef bint _is_pruning, _has_team
    cdef Key _key_mask

    cdef bint solve(self, Stack stack, long first, long last, long boxes, long target) except -1
    # No bound is ever 9999, which therefore stands for an exception.
    @cython.locals(bound=long)
    cdef long _bound(self, long first, long last, long boxes, long target) except 9999
    @cython.locals(bound=long)
    cdef long _bound_by_shape(self, long first, long last, Key key, long boxes, long target) except 9999
    cdef long _claim_and_try_moves(self, long first, long last, Key key, Key shape, long boxes, long target) except 9999
    @cython.locals(bound=long, move=long, shares_out=bint)
    cdef long _try_moves(self, long first, long last, Key key, long boxes, long target) except 9999
    cdef bint _is_claimed(self, long first, long last, long opened) except -1
    @cython.locals(gain=long, if_taken=long)
    cdef long _try_move(self, long first, long last, long opened, long boxes, long target) except 9999
    @cython.locals(highest=long, given=long, rest=long)
    cdef long _look_up_moves(self, long first, long last, Key key, long target) noexcept
    @cython.locals(highest=long, most=long)
    cdef long _pass_over_needless(self, long first, long last, long target) noexcept
    @cython.locals(shortest_of_kind=int)
    cdef inline bint _has_shorter_like(self, long first, long last, long chain) noexcept
    @cython.locals(rated=bint)
    cdef void _order_and_prune(self, long first, long last, long target) noexcept
    cdef inline void _record(self, Key key, long target, long bound) noexcept
    @cython.locals(chains=int)
    cdef inline Key _table_key(self, Key key) noexcept
    cdef _leave_sample(self, long first, long last, long working, long target)

cdef long _to_thwart(long target, long given) noexcept
