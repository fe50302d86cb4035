cimport cython

from ime.search.decoder cimport Decoder
from ime.search.paths cimport Path, extended
from ime.search.pinyin cimport Run, with_words
from ime.word cimport Word

cdef long _SENTENCES, _WHOLE_WORDS, _RARE_WHOLE_WORDS, _PREFIXES, _RARE_PREFIXES, _DONE

@cython.final
cdef class Candidate:
    cdef readonly str text, keys
    cdef readonly double score

@cython.final
cdef class Ranking:
    cdef Decoder _decoder
    cdef readonly list candidates, paths
    cdef set _texts
    cdef list _offers, _refined
    cdef object _reprice
    cdef double _spread
    cdef long _stage
    cdef Py_ssize_t _sentences, _offered
    cpdef list first(self, Py_ssize_t count)
    cdef bint _grow(self, Py_ssize_t count) except -1
    cdef bint _take_sentence(self) except -1
    cpdef Path _sentence(self, Py_ssize_t rank)
    @cython.locals(run=Run)
    cdef void _take_offer(self)
    @cython.locals(last=Candidate)
    cdef void _append(self, str text, Path path, str keys)
    cdef void _take_word(self, Path path, long end)
    @cython.locals(best=Path)
    cdef list _stage_offers(self)
    cdef list _repriced(self, list runs)
    @cython.locals(run=Run)
    cdef list _completed(self, list runs, bint exact)
    @cython.locals(run=Run, word=Word)
    cdef list _by_frequency(self, list runs, double bonus)
    cdef long _offences(self, str text, Path path) except -1
