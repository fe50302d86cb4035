cimport cython

from ime.spelling.syllables cimport Sound

@cython.final
cdef class Edge:
    cdef readonly long start, end, flags
    cdef readonly str kind, text
    cdef readonly double cost
    cdef readonly Sound sound
    cdef double plain_cost
    cdef long shortcuts

@cython.locals(edge=Edge)
cpdef Edge new_edge(long start, long end, str kind, Sound sound, double cost, long flags)
