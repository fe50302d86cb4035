cdef class Span:
    cdef readonly long start, end, flags
    cdef readonly list words
    cdef readonly double cost
