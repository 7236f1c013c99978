cimport cython

ctypedef unsigned long long Key

cdef int UNBOUNDED

@cython.final
cdef class Transpositions:
    cdef Key[::1] _entries
    cdef Key[64] _pairs
    cdef Key _fetched

    cdef void fetch(self, Key key) noexcept
    @cython.locals(bound=int)
    cdef int least(self, Key key) noexcept
    @cython.locals(bound=int)
    cdef int most(self, Key key) noexcept
    cdef void record(self, Key key, int least, int most) noexcept
    cdef inline Key _find(self, Key key) noexcept
    cdef inline Key _place(self, Key key) noexcept

cdef Key _tag(Key key) noexcept
