cimport cython

cpdef bint is_han(long code) noexcept

@cython.final
cdef class Word:
    cdef readonly str text
    cdef public double cost
    cdef readonly double prior, bias
    cdef readonly long entry
    cdef object owner
    cdef long token
