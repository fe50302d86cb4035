cimport cython

from ime.spelling.syllables cimport Sound, Spelling

cdef double _INITIAL_COST, _UNFINISHED_COST, _ODD_COST, _CAPITAL_COST, _LONE_CAPITAL_COST
cdef double _LATIN_COST, _SUFFIX_COST, _STRAY_COST
cdef long _LONGEST_LITERAL, _STRAY_SHORTCUTS, _MOST_SLACK, _KEYS_BEHIND, _KEYS_AHEAD, _UNREACHED

@cython.final
@cython.freelist(256)
cdef class Edge:
    cdef readonly long start
    cdef readonly str kind, text
    cdef readonly double cost
    cdef readonly Sound sound
    cdef long shortcuts

@cython.final
@cython.freelist(128)
cdef class Point:
    cdef list edges
    cdef long anchor, shortcuts, forced, slack, run, capitals
    cdef bint toned

@cython.locals(point=Point)
cdef Point _new_point(long position, long shortcuts, bint toned)

@cython.final
cdef class SpellingGraph:
    cdef readonly str keys
    cdef readonly long end
    cdef Spelling _spellings
    cdef str _letters
    cdef bint _shouted
    cdef list _points
    @cython.locals(shouted=cython.bint)
    cpdef long update(self, str keys) except -1
    @cython.locals(edge=Edge, limit=cython.long, last=cython.bint)
    cpdef list edges(self, long position)
    cdef bint _begins_run(self, long position) except -1
    cdef Point _at(self, long position)
    cdef Point _read(self, long position)
    @cython.locals(edge=Edge)
    cdef Edge _add(self, Point point, long start, str kind, Sound sound, double cost, long shortcuts)
    cdef void _pass(self, Point point, long start, long end, double cost, long shortcuts)
    @cython.locals(spelling=Spelling, tone=cython.long, capital=cython.bint, alone=cython.bint)
    cdef void _read_pinyin(self, Point point, long position)
    cdef void _read_latin(self, Point point, long position)
    @cython.locals(edge=Edge, skipped=cython.long)
    cdef void _read_digit(self, Point point, long position)

cdef Sound _toned(Sound sound, long tone)
cdef long _common_length(str old, str new) except -1
