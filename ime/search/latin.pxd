cimport cython

from ime.lexicon.english cimport English
from ime.lexicon.keyed cimport KeyedWords
from ime.lexicon.lookup cimport Lexicon
from ime.search.beam cimport Search
from ime.search.pinyin cimport PinyinLattice, Run, written
from ime.spelling.edges cimport Edge, new_edge
from ime.spelling.graph cimport SpellingGraph
from ime.word cimport Word

cdef long _LATIN, _LONGEST_PHRASE
cdef double _LATIN_PRIOR, _READABLE_COST, _AMONG_INITIALS_COST, _UNLISTED_COST
cdef double _UNLISTED_HANDICAP, _BLANK_COST

@cython.final
cdef class LatinFinder:
    cdef SpellingGraph _graph
    cdef PinyinLattice _lattice
    cdef Lexicon _lexicon
    cdef Search _search
    cdef double _least
    cdef list _found
    @cython.locals(
        english=English,
        keys=str,
        table=KeyedWords,
        length=cython.long,
        entry=Py_ssize_t,
        start=cython.long,
        cost=cython.double,
        spare=cython.double,
    )
    cdef list runs(self, long position, double least)
    cdef double _spare(self, long start, long end) except? -1
    cdef double _switch_cost(self, long start, long end) except -1
    @cython.locals(word=Word)
    cdef void _offer(self, long start, long end, list words)
    @cython.locals(word=Word, english=English)
    cdef list _cased(self, str keys, list words)
    @cython.locals(run=Run, best=Run)
    cdef void _join(self, Edge edge, Word word)

@cython.locals(word=Word)
cdef Word _nearest(str keys, list words)
@cython.locals(spaced=Word)
cdef Word _after(str gap, Word word, double extra_cost)
