cimport cython

@cython.final
cdef class Sound:
    cdef readonly long first, last, tone
    cdef readonly object key

@cython.final
cdef class Spelling:
    cdef Sound whole, begun
    cdef bint odd, initial
    cdef list longer

@cython.locals(spelling=Spelling)
cpdef Spelling index_spellings(syllables)
@cython.locals(spelling=Spelling)
cdef list _spellings(Spelling root, str letters)
