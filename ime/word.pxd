cimport cython

cpdef bint is_han(long code) noexcept

@cython.final
cdef class Word:
    cdef readonly str text
    cdef readonly double cost, prior
    cdef readonly long entry
    cdef object owner
    cdef long token
