cimport cython

from ime.search.decoder cimport Decoder
from ime.search.paths cimport Path, extended
from ime.search.pinyin cimport Run, with_words

cdef long _SENTENCES, _WHOLE_WORDS, _RARE_WHOLE_WORDS, _PREFIXES, _RARE_PREFIXES, _DONE, _REPAIRED

@cython.final
cdef class Ranking:
    cdef Decoder _decoder
    cdef readonly list paths, ends
    cdef list _offers, _refined
    cdef object _reprice
    cdef readonly double spread
    cdef long _stage
    cdef Py_ssize_t _sentences, _offered
    cpdef bint grow(self, Py_ssize_t count) except -1
    @cython.locals(best=Path)
    cdef bint _take_sentence(self) except -1
    cpdef Path sentence(self, Py_ssize_t rank)
    @cython.locals(run=Run)
    cdef void _take_offer(self)
    cdef void _append(self, Path path, long end)
    @cython.locals(best=Path)
    cdef list _stage_offers(self)
    cdef list _repriced(self, list runs)
    @cython.locals(run=Run)
    cdef list _completed(self, list runs, bint exact)
