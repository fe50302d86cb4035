cimport cython

from ime.lexicon.lookup cimport Lexicon
from ime.scoring.scorer cimport Batch
from ime.search.beam cimport Search
from ime.search.paths cimport Path
from ime.search.pinyin cimport PinyinLattice, Run
from ime.spelling.graph cimport SpellingGraph
from ime.word cimport Word

@cython.final
cdef class Decoder:
    cdef readonly Lexicon lexicon
    cdef readonly object scorer
    cdef readonly str context
    cdef readonly SpellingGraph graph
    cdef readonly PinyinLattice lattice
    cdef readonly Search search
    cdef list _prefix_runs, _prefix_offers
    cpdef void update(self, str keys)
    cdef void _reach(self, long goal)
    cpdef str text(self, Path path)
    @cython.locals(run=Run)
    cpdef list openings(self, long position)
    cdef list prefix_runs(self)
    cdef list prefix_offers(self)
    @cython.locals(run=Run, word=Word)
    cdef list offers(self, list runs, double key_cost)
