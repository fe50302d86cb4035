cimport cython

from ime.spelling.style cimport is_shouted, tone_digit_cost
from ime.spelling.syllables cimport Sound, Spelling

cdef double _INITIAL_COST, _UNFINISHED_COST, _SURPRISE_COST, _CAPITAL_COST, _LONE_CAPITAL_COST
cdef long _SHORT_WORD
cdef double _SPLINTER_COST, _PROLONGED_COST, _LATIN_COST, _SUFFIX_COST, _STRAY_COST
cdef long _LONGEST_LITERAL, _STRAY_SHORTCUTS, _MOST_SLACK, _KEYS_BEHIND, _KEYS_AHEAD, _UNREACHED

@cython.final
cdef class Edge:
    cdef readonly long start
    cdef readonly str kind, text
    cdef readonly double cost
    cdef readonly Sound sound
    cdef double plain_cost
    cdef long shortcuts

@cython.final
cdef class Point:
    cdef list edges
    cdef long anchor, shortcuts, forced, slack, run, capitals

@cython.locals(point=Point)
cdef Point _new_point(long position, long shortcuts)

@cython.final
cdef class SpellingGraph:
    cdef readonly str keys
    cdef readonly long end
    cdef Spelling _spellings
    cdef str _letters, _earlier
    cdef double _tone_cost
    cdef bint _shouted
    cdef list _points
    @cython.locals(shouted=cython.bint)
    cpdef long update(self, str keys) except -1
    @cython.locals(edge=Edge, limit=cython.long, last=cython.bint, surprising=cython.bint)
    cpdef list edges(self, long position)
    cdef Point _at(self, long position)
    cdef Point _read(self, long position)
    @cython.locals(edge=Edge)
    cdef Edge _add(self, Point point, long start, str kind, Sound sound, double cost, long shortcuts)
    cdef void _pass(self, Point point, long start, long end, double cost, long shortcuts)
    @cython.locals(spelling=Spelling, tone=cython.long, capital=cython.bint, alone=cython.bint, splinter=cython.bint)
    cdef void _read_pinyin(self, Point point, long position)
    cdef void _read_latin(self, Point point, long position)
    @cython.locals(edge=Edge, skipped=cython.long)
    cdef void _read_digit(self, Point point, long position)

cdef Sound _toned(Sound sound, long tone)
cdef long _common_length(str old, str new) except -1
