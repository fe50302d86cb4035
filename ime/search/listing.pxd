cimport cython

from ime.lexicon.symbols cimport Symbols
from ime.search.decoder cimport Decoder
from ime.search.paths cimport Path
from ime.search.promises cimport english_word, faults, favourites, inserted, is_forgotten, whole_word
from ime.search.ranking cimport Ranking

cdef long _SHORT, _PAGE, _LATIN, _MISREAD, _REPAIRED

@cython.final
cdef class Candidate:
    cdef readonly str text, keys, note
    cdef readonly double score

@cython.final
cdef class Listing:
    cdef Decoder _decoder
    cdef readonly Ranking ranking
    cdef Symbols _symbols
    cdef object _script
    cdef readonly list candidates, paths
    cdef set _texts
    cdef Py_ssize_t _taken
    cdef list _first_page, _favourites, _suggested
    cdef double _named_score
    @cython.locals(path=Path)
    cdef bint _is_far_behind(self) except -1
    cpdef list first(self, Py_ssize_t count)
    @cython.locals(best=Path, leader=Path, end=cython.long, keys=str)
    cdef void _lead(self)
    @cython.locals(more=cython.bint, whole=cython.bint)
    cdef bint _take(self) except -1
    @cython.locals(best=Path)
    cdef list _owed(self)
    cdef void _list(self, Path path, long end)
    cdef bint _repeats(self, Path path, str text) except -1
    cdef void _show(self, str text, Path path, long end)
    @cython.locals(last=Candidate, best=Path)
    cdef void _add(self, str text, Path path, long end)
    cdef str _note(self, Path path)
