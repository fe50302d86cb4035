cimport cython

from ime.lexicon.lookup cimport Lexicon
from ime.scoring.scorer cimport Batch
from ime.search.beam cimport Search
from ime.search.latin cimport LatinFinder
from ime.search.paths cimport Path
from ime.search.pinyin cimport Column, PinyinLattice, Run
from ime.search.repairs cimport Repairer
from ime.spelling.graph cimport SpellingGraph
from ime.word cimport Word

cdef long _LATIN
cdef double _UNREACHED, _GUESS_REACH, _BARE_WORD_BONUS

@cython.final
cdef class Decoder:
    cdef readonly Lexicon lexicon
    cdef readonly object scorer
    cdef readonly str context
    cdef readonly SpellingGraph graph
    cdef readonly PinyinLattice lattice
    cdef readonly Search search
    cdef readonly bint bare
    cdef Repairer _repairer
    cdef LatinFinder _latin
    cdef Search _unrepaired
    cdef list _prefix_runs, _prefix_offers
    cpdef void update(self, str keys)
    @cython.locals(position=cython.long)
    cdef Path as_typed(self)
    @cython.locals(position=cython.long)
    cdef void _reach(self, long goal)
    cdef void _guess(self, long position)
    cpdef str text(self, Path path)
    @cython.locals(run=Run)
    cpdef list openings(self, long position, long without=*)
    cdef list prefix_runs(self, long without)
    cdef list prefix_offers(self, long without)
    cdef list offers(self, list runs, double key_cost)
    cdef list by_frequency(self, list runs)
    @cython.locals(run=Run, word=Word, gain=cython.double)
    cdef list _ranked(self, list runs, Batch batch, double key_cost)
