cimport cython

from ime.word cimport Word

@cython.final
cdef class Trie:
    cdef readonly list syllables, offensive
    cdef str _alphabet
    cdef const unsigned short[::1] _sounds, _text
    cdef const unsigned int[::1] _children, _entries, _lengths
    cdef const unsigned char[::1] _priors, _costs, _tones
    cdef readonly Py_ssize_t size
    cdef double _unit
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cpdef list descend(self, list nodes, long first, long last)
    cdef Py_ssize_t _first_from(self, Py_ssize_t low, Py_ssize_t high, long syllable) except -1
    @cython.locals(
        begin=Py_ssize_t,
        end=Py_ssize_t,
        weight=cython.longlong,
        key=cython.longlong,
        worst=cython.longlong,
    )
    cpdef list words(self, list nodes, Py_ssize_t limit)
    @cython.locals(length=Py_ssize_t, offset=Py_ssize_t, text=str)
    cpdef Word word(self, Py_ssize_t entry)
    @cython.locals(node=Py_ssize_t)
    cpdef list reading(self, Py_ssize_t entry)
    cpdef long tones(self, Py_UCS4 char, long syllable) except -1
