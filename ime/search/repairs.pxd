cimport cython

from ime.lexicon.lookup cimport Lexicon, Match
from ime.lexicon.trie cimport Trie
from ime.search.beam cimport Search
from ime.search.pinyin cimport Column, PinyinLattice, Run, new_run
from ime.spelling.edges cimport Edge
from ime.spelling.graph cimport SpellingGraph
from ime.spelling.syllables cimport Sound

cdef long _REPAIRED
cdef double _BEST_CHARACTER, _BEST_WORD

@cython.final
cdef class Repairer:
    cdef SpellingGraph _graph
    cdef PinyinLattice _lattice
    cdef Lexicon _lexicon
    cdef Search _search
    cdef double _least
    cdef list _found
    @cython.locals(edge=Edge, run=Run)
    cdef list runs(self, long position, double least)
    @cython.locals(trie=Trie, sound=Sound, node=Py_ssize_t, child=Py_ssize_t, hopeful=cython.bint)
    cdef void _try(self, Run shorter, Edge edge, Column column)
    @cython.locals(before=Match)
    cdef Match _look_up(self, Run run)

cdef bint _pairs(Edge first, Edge second) except -1
