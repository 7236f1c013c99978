cimport cython

from parlour.games.dots.engine.features cimport Features
from parlour.games.dots.engine.stack cimport Stack

cdef float _MOST_RATING

@cython.final
cdef class Network:
    cdef float[451][32] _of_end
    cdef float[96][32] _of_chain
    cdef float[82][64] _of_context
    cdef float[128][32] _to_hidden
    cdef float[128][32] _to_query
    cdef float[2][64] _to_value
    cdef Features _features
    cdef float[128][32] _embeddings
    cdef float[32] _total, _query
    cdef float[64] _hidden

    cdef void evaluate(self, Stack stack, long first, long last, long target) noexcept
    @cython.locals(rating=float)
    cdef float rating(self, long index) noexcept
    @cython.locals(offset=float)
    cdef float value_offset(self) noexcept
    @cython.locals(amount=float)
    cdef void _embed_chains(self, long count) noexcept
    @cython.locals(amount=float)
    cdef void _find_hidden(self) noexcept
    @cython.locals(amount=float)
    cdef void _find_query(self) noexcept
