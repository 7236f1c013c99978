cimport cython

ctypedef unsigned long long Key

cdef int FIRST_JUNCTION, LOOP
cdef Key _WORD, _SCRAMBLER, _BOX

@cython.final
cdef class Stack:
    cdef short[8384] start, end, boxes
    cdef Key[8384] keys
    cdef long top
    cdef int[602] arms
    cdef Key[602] _names, _codes_at, _keys_at

    cdef load(self, list chains)
    cdef void push(self, long start, long end, long boxes) noexcept
    @cython.locals(key=Key)
    cdef Key key(self, long first, long last) noexcept
    @cython.locals(at_start=int, at_end=int)
    cdef long open(self, long first, long last, long opened) noexcept
    cdef void survey(self, long first, long last) noexcept
    cdef Key key_after(self, Key key, long opened) noexcept
    cdef inline void _attach(self, long chain, long junction) noexcept
    cdef inline Key _joining(self, long opened, long junction) noexcept
    @cython.locals(arms=int)
    cdef long _mend(self, long first, long junction) noexcept
    cdef inline Key _code(self, long chain) noexcept
    cdef inline void _copy(self, long chain, long place) noexcept
    cdef inline void _remove(self, long chain) noexcept

cdef Key _scramble(Key code) noexcept
