cimport cython

cdef Py_ssize_t _LONGEST_NAME
cdef list _NONE

@cython.final
cdef class Symbols:
    cdef object _trie
    cdef dict _named
    cdef readonly dict phrases
    cpdef list named(self, str word)
