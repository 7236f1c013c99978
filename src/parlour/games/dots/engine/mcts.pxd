cimport cython

from parlour.games.dots.engine.network cimport Network
from parlour.games.dots.engine.search cimport Search
from parlour.games.dots.engine.stack cimport Key, Stack

cdef int LONG, UNKNOWN, YES, MOST_CHAINS, _SOLVED_UP_TO, _POLL_EVERY, _NONE, _LOST, _WON
cdef float _EXPLORATION, _FIRST_PLAY_PENALTY, _LEAST_PRIOR, _MOST_ODDS, _E
cdef Key _TARGET_HASH, _WORD

@cython.final
cdef class TreeSearch:
    cdef public bint tries_every_move
    cdef Search _search
    cdef Network _network
    cdef Stack _stack
    cdef float[128] _odds
    cdef long _nodes, _most_nodes, _most_edges
    cdef Key _slot_count
    cdef Key[::1] _keys
    cdef float[::1] _first_chances, _chances, _priors
    cdef int[::1] _first_edges, _moves, _visits, _taken, _declined, _slots

    cdef int _simulate(self, long node, long first, long last, long boxes, long target) except -1
    @cython.locals(total=float, exploration=float, untried=float, best_score=float, score=float, chance=float)
    cdef long _select(self, long node) noexcept
    @cython.locals(opened=long, if_taken=long, if_declined=long)
    cdef int _follow(self, long edge, long first, long last, long boxes, long target) except -1
    @cython.locals(total=double, weights=double, has_hope=bint)
    cdef void _back_up(self, long node) noexcept
    cdef inline float _move_chance(self, long edge) noexcept
    cdef inline bint _is_settled(self, long node) noexcept
    @cython.locals(key=Key, slot=Key)
    cdef long _node(self, long first, long last, long boxes, long target) except -1
    @cython.locals(odds=float, best=float, total=float, edge=long)
    cdef long _expand(self, long first, long last, long target, float least_prior) noexcept
    @cython.locals(other=long)
    cdef inline bint _has_twin(self, long first, long chain) noexcept
    cdef inline int _move(self, long chain) noexcept
    cdef bint _is_full(self) noexcept

