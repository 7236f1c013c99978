cimport cython

from parlour.games.dots.engine.stack cimport Stack

cdef int FIRST_JUNCTION, LONG, RIM, _ARM_KINDS, _LONGEST, _LOOPED, _FARTHEST_TARGET

@cython.final
cdef class Intuition:
    cdef float[451][32] _of_end
    cdef float[96][32] _of_chain
    cdef float[82][64] _of_target
    cdef float[128][32] _of_trait
    cdef float[64][64] _of_impression
    cdef short[6561] _kind_of_arms
    cdef int[602] _arms, _long_arms
    cdef int _parity
    cdef int[128] _start_kind, _end_kind, _chain_kind
    cdef float[128][32] _traits
    cdef float[32] _total, _wanted
    cdef float[64] _impression

    cdef void consider(self, Stack stack, long first, long last, long target) noexcept
    @cython.locals(rating=float)
    cdef float rating(self, long index) noexcept
    cdef list inputs(self, Stack stack, long first, long last, long target)
    @cython.locals(amount=float)
    cdef void _find_traits(self, long count) noexcept
    @cython.locals(amount=float, target_row=long, row=long)
    cdef void _form_impression(self, long target) noexcept
    @cython.locals(amount=float, row=long)
    cdef void _find_wanted(self) noexcept
    @cython.locals(spare_moves=long, length=long)
    cdef void _describe(self, Stack stack, long first, long last) noexcept
    @cython.locals(change=long, digit=long)
    cdef inline long _add_arm(self, long end, long far_end, long boxes) noexcept

@cython.locals(same_way=bint, other_way=bint)
cdef long _alongside(Stack stack, long first, long last, long chain) noexcept
cdef long _target_kind(long target) noexcept
cdef float _positive(float amount) noexcept
