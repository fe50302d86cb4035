cimport cython

ctypedef Py_ssize_t Id

cdef Id _TOGETHER

@cython.locals(
    waiting=cython.longlong[::1], first=Id, left=Id, unfinished=Id, query=Id, low=Id, size=Id, half=Id
)
cpdef bint search_together(
    const unsigned int[::1] values,
    int[::1] lows,
    int[::1] sizes,
    const unsigned int[::1] keys,
    Id count,
) except -1
