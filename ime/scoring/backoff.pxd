cimport cython

ctypedef Py_ssize_t Id

cdef Id _count_bits(Id bits) noexcept

@cython.final
cdef class BackoffTable:
    cdef str _path
    cdef const unsigned int[::1] _arcs, _states, _ranks
    cdef const double[::1] _probabilities, _backoffs
    cdef double probability(self, Id state, Id token) except -1
    cdef Id follow(self, Id state, Id token) except -1
    @cython.locals(first=Id, token=Id, seen=Id)
    cdef double mass_below(self, Id state, Id limit) except -1
    cdef Id _shorter(self, Id state) except -1
    @cython.locals(low=Id, size=Id)
    cdef Id _find(self, Id state, Id token) except -2
    @cython.locals(bit=Id, bits=Id)
    cdef Id _opened(self, Id arc) except -1
