cimport cython

from parlour.games.dots.engine.ordering cimport History
from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Key, TranspositionTable

cdef int RIM, LONG, UNKNOWN, YES, UNBOUNDED, _WORK_PER_CHAIN, _SPLIT_FROM, _PER_WORK
cdef Key _POLL_EVERY

@cython.final
cdef class Nimstring:
    cdef TranspositionTable _table
    cdef Stack _stack
    cdef object _stopped
    cdef Key _nodes
    cdef History _history
    cdef short[602] _long_arms, _leader, _size
    cdef short[8384] _region_of_start, _region_of_end, _heads, _lengths, _work

    @cython.locals(wanted=long)
    cdef bint _has_nimber(self, long first, long last, long nimber) except -1
    cdef bint _region_has_nimber(self, long first, long last, long nimber) except -1
    @cython.locals(nimber=long)
    cdef long _nimber(self, long first, long last) except -1
    cdef bint _has_move_to(self, long first, long last, Key key, long nimber) except -1
    cdef bint _known_to_have_move_to(self, long first, long last, Key key, long nimber) noexcept
    @cython.locals(wanted=long)
    cdef bint _known_after_split(self, long first, long last, long opened, long nimber) except -1
    cdef inline int _look_up(self, Key key, long nimber) noexcept
    cdef bint _record(self, Key key, long nimber, bint has_it) noexcept
    @cython.locals(left=long)
    cdef inline long _rough_work(self, long first, long last, long opened) noexcept
    @cython.locals(junction=long, joined=long)
    cdef bint _may_split(self, long first, long last, long opened) noexcept
    @cython.locals(least=long, cost=long)
    cdef long _easiest(self, long first, long last, long nimber) noexcept
    @cython.locals(nimber=long)
    cdef long _split(self, long first, long last) except -1
    @cython.locals(largest=long, region=long)
    cdef long _find_regions(self, long first, long last) noexcept
    cdef void _extend_rim(self, long first, long last) noexcept
    cdef inline long _length_that_counts(self, long chain) noexcept
    cdef inline void _forget(self, long end) noexcept
    cdef inline long _region(self, long junction) noexcept
    cdef void _copy_region(self, long first, long last, long region) noexcept

cdef Key _question(Key key, Key nimber) noexcept
