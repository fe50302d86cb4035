cimport cython

cdef class Span:
    cdef readonly long start, end
    cdef readonly list words
    cdef readonly double cost
