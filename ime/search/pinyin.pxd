cimport cython

from ime.lexicon.lookup cimport Lexicon, Match
from ime.search.lattice cimport Span
from ime.spelling.graph cimport Edge, SpellingGraph
from ime.word cimport Word

@cython.final
cdef class Run(Span):
    cdef readonly Match match
    cdef readonly Edge edge
    cdef Run shorter

@cython.locals(run=Run)
cdef Run _new_run(Run shorter, Edge edge, long end, Match match)
cpdef Run with_words(Run run, list words, double extra_cost=*)

@cython.final
cdef class PinyinLattice:
    cdef SpellingGraph _graph
    cdef Lexicon _lexicon
    cdef list _runs
    cdef readonly bint has_literals
    cdef void truncate(self, Py_ssize_t position)
    @cython.locals(edge=Edge, position=cython.long)
    cdef list reach(self, long goal)
    @cython.locals(edge=Edge, shorter=Run)
    cdef list _build(self, long position, list edges)
    @cython.locals(run=Run)
    cpdef list spans(self, long position)
    @cython.locals(edge=Edge, position=cython.long)
    cdef list stops(self, long limit)
