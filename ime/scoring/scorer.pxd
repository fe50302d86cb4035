cimport cython

from ime.word cimport Word

@cython.final
cdef class Request:
    cdef object state
    cdef list words
    cdef Py_ssize_t count, offset, number

@cython.final
cdef class Batch:
    cdef list requests, steps, parts
    cdef Py_ssize_t size
    cdef double[::1] scores
    cdef void clear(self)
    @cython.locals(request=Request)
    cdef Request add(self, state, list words, Py_ssize_t count)

cdef class Scorer:
    cpdef double end(self, state) except? 1.0
    @cython.locals(request=Request, word=Word)
    cdef void _rate(self, Batch batch)
    cdef _follow(self, Batch batch, Request request, Py_ssize_t index)
