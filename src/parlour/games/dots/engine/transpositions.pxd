cimport cython

ctypedef unsigned long long Key

cdef int UNBOUNDED, NO, UNKNOWN, YES
cdef Key _COUNT

@cython.final
cdef class TranspositionTable:
    cdef Key[::1] _entries
    cdef Key[64] _masks
    cdef Key _fetched

    cdef void prefetch(self, Key key) noexcept
    cpdef int bound(self, Key key, int target) noexcept
    cdef int answer(self, Key key, int target) noexcept
    @cython.locals(first_tag=Key)
    cdef void record(self, Key key, int least, int most) noexcept
    cdef inline Key _find(self, Key key) noexcept
    cdef inline Key _index_of(self, Key key) noexcept

cdef Key _tag(Key key) noexcept
@cython.locals(distance=int)
cdef int _least(Key entry) noexcept
@cython.locals(distance=int)
cdef int _most(Key entry) noexcept
