cimport cython

from ime.lexicon.english cimport English
from ime.lexicon.keyed cimport KeyedWords
from ime.lexicon.lookup cimport Lexicon, Match
from ime.lexicon.trie cimport Trie
from ime.search.beam cimport Search
from ime.search.pinyin cimport Column, PinyinLattice, Run, new_run, written
from ime.spelling.edges cimport Edge, new_edge
from ime.spelling.graph cimport SpellingGraph
from ime.spelling.syllables cimport Sound
from ime.word cimport Word

cdef long _LATIN, _REPAIRED
cdef double _LATIN_PRIOR

@cython.final
cdef class Guesser:
    cdef SpellingGraph _graph
    cdef PinyinLattice _lattice
    cdef Lexicon _lexicon
    cdef Search _search
    cdef long _guessed
    cdef double _best
    cdef list _found
    cdef void guess(self, long position)
    @cython.locals(edge=Edge, run=Run)
    cdef void _repair(self, long position, Column column)
    @cython.locals(trie=Trie, sound=Sound, node=Py_ssize_t, child=Py_ssize_t, single=cython.bint)
    cdef void _try(self, Run shorter, Edge edge, Column column)
    @cython.locals(before=Match)
    cdef Match _look_up(self, Run run)
    @cython.locals(
        english=English, keys=str, table=KeyedWords, length=cython.long, entry=Py_ssize_t,
        start=cython.long, cost=cython.double, spare=cython.double,
    )
    cdef void _spell(self, long position, Column column)
    cdef double _spare(self, long start, long end) except? -1
    cdef double _switch_cost(self, long start, long end) except -1
    @cython.locals(word=Word)
    cdef void _offer(self, long start, long end, list words)
    @cython.locals(word=Word, english=English)
    cdef list _cased(self, str keys, list words)
    @cython.locals(run=Run, best=Run)
    cdef void _join(self, Edge edge, Word word)

cdef bint _pairs(Edge first, Edge second) except -1
@cython.locals(word=Word)
cdef Word _nearest(str keys, list words)
@cython.locals(spaced=Word)
cdef Word _after(str gap, Word word, double extra_cost)
