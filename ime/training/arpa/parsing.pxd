cimport cython

@cython.final
cdef class Section:
    cdef readonly Py_ssize_t order
    cdef readonly object tokens, values

@cython.final
cdef class Parser:
    cdef readonly str name
    cdef readonly dict settings, numbers
    cdef readonly list sections
    cdef list _declared
    cdef bint _begun, _ended
    cdef Section _section
    cdef Py_ssize_t _line
    @cython.locals(line=str, fields=list)
    cpdef void feed(self, list lines)
    @cython.locals(chance=double, backoff=double)
    cdef void _ngram(self, Section section, list fields)
