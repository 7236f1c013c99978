cimport cython

from parlour.games.dots.engine.stack cimport Key, Stack

cdef int LONG, UNBOUNDED
cdef Key _MULTIPLIER, _INCREMENT, _WORD

@cython.final
cdef class Playouts:
    cdef Stack _stack
    cdef Key _chance
    cdef long _sacrifices
    cdef int[128] _order, _given, _spare
    cdef int[129] _drawn

    @cython.locals(drawn=long, chain=long)
    cdef long _draw_safe_lines(self, long count) noexcept
    @cython.locals(opened=long, worth=long, taken=long, declined=long)
    cdef long _worth_of_control(self, long first) noexcept
    @cython.locals(expense=long, least=long)
    cdef long _cheapest(self, long first) noexcept
    cdef long _below(self, Key limit) noexcept
