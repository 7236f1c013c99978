cimport cython

from parlour.games.dots.engine.stack cimport Stack
from parlour.games.dots.engine.transpositions cimport Transpositions

cdef int RIM, _LARGEST_REGION

@cython.final
cdef class Nimstring:
    cdef Transpositions _table
    cdef Stack _stack
    cdef object _stopped
    cdef unsigned int _nodes
    cdef short[602] _leader, _size
    cdef short[8384] _region_of_start, _region_of_end, _pending

    cdef long _of_position(self, long first, long last) except -1
    @cython.locals(nimber=long, reachable=long)
    cdef long _of_region(self, long first, long last) except -1
    cdef int _find_regions(self, long first, long last) except -1
    cdef long _region(self, long junction) noexcept
    cdef void _copy_region(self, long first, long last, long region) noexcept
