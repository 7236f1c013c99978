cimport cython

from parlour.games.dots.engine.stack cimport Stack

cdef int FIRST_JUNCTION, LONG, RIM, _ARM_KINDS, _LONGEST, _LOOPED, _FARTHEST_TARGET

@cython.final
cdef class Features:
    cdef long parity, context
    cdef int[128] start_kind, end_kind, chain_kind
    cdef int[6561] _kind_of_arms
    cdef int[602] _arms, _long_arms

    cdef list as_list(self, Stack stack, long first, long last, long target)
    @cython.locals(spare_moves=long, length=long, clamped=long)
    cdef void extract(self, Stack stack, long first, long last, long target) noexcept
    @cython.locals(change=long, digit=long)
    cdef inline long _add_arm(self, long end, long far_end, long boxes) noexcept

cdef long _alongside(Stack stack, long first, long last, long chain) noexcept
