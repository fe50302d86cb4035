cimport cython

cdef long _FILTER_SIZE

cdef long _place(long first, long second) noexcept

@cython.final
cdef class OffensiveTerms:
    cdef frozenset _terms
    cdef bytearray _openings
    @cython.locals(previous=cython.long)
    cpdef bint suspect(self, str text) except -1
