cimport cython

ctypedef unsigned long long Key

cdef int FIRST_JUNCTION, LONG, LOOP, RIM, _SHAPE_ROUNDS
cdef Key _WORD, _HASH_MULTIPLIER, _BOX

@cython.final
cdef class Stack:
    cdef short[8384] start, end, boxes
    cdef Key[8384] keys, keys_after, _codes
    cdef long top
    cdef int[602] arms, _junctions
    cdef Key[602] _names, _codes_at, _keys_at, _looks, _sees

    cdef load(self, list chains)
    cdef void push(self, long start, long end, long boxes) noexcept
    cdef long spare(self, long chain) noexcept

    cdef long open(self, long first, long last, long opened) noexcept
    cdef long without_a_pair(self, long first, long last) noexcept
    cdef void repeat(self, long first, long last) noexcept
    cdef long cut(self, long first, long opened) noexcept
    @cython.locals(arms=int)
    cdef void _mend(self, long first, long end) noexcept
    @cython.locals(boxes=long)
    cdef long _dissolve(self, long first, long junction) noexcept
    cdef inline void _copy(self, long chain, long at) noexcept
    cdef inline void _remove(self, long chain) noexcept

    @cython.locals(key=Key)
    cdef Key key(self, long first, long last) noexcept
    cdef void survey(self, long first, long last, Key key) noexcept
    @cython.locals(key=Key, look=Key, ends=Key)
    cdef Key shape_key(self, long first, long last) noexcept
    cdef long _list_junctions(self, long first, long last) noexcept
    @cython.locals(is_new=long)
    cdef inline long _list(self, long end, long count) noexcept
    @cython.locals(length=Key)
    cdef void _look_around(self, long first, long last, long count) noexcept
    cdef inline void _attach(self, long chain, long end) noexcept
    cdef inline Key _key_after(self, Key key, long opened) noexcept
    @cython.locals(joined=Key, change=Key)
    cdef inline Key _joining(self, long opened, long end) noexcept

cdef Key _hash(Key code) noexcept
