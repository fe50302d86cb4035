cimport cython

from ime.lexicon.english cimport English
from ime.lexicon.keyed cimport KeyedWords
from ime.lexicon.lookup cimport Lexicon
from ime.scoring.scorer cimport Batch
from ime.search.beam cimport Search
from ime.search.pinyin cimport PinyinLattice, Run, written
from ime.spelling.edges cimport Edge, new_edge
from ime.spelling.graph cimport SpellingGraph
from ime.word cimport Word

cdef long _LATIN, _LONGEST_PHRASE, _LEAST_STEM
cdef tuple _ENDINGS
cdef double _LATIN_PRIOR, _READABLE_COST, _AMONG_INITIALS_COST, _UNLISTED_COST
cdef double _UNLISTED_HANDICAP, _BLANK_COST, _AFTER_MARK_COST, _ENDING_COST, _TWO_KEYS_COST
cdef double _SPELLED_OUT_COST

@cython.final
cdef class LatinFinder:
    cdef SpellingGraph _graph
    cdef PinyinLattice _lattice
    cdef Lexicon _lexicon
    cdef Search _search
    cdef str _context
    cdef double _least, _opening_cost
    cdef list _found
    @cython.locals(
        english=English,
        keys=str,
        ending=str,
        length=cython.long,
        start=cython.long,
        cost=cython.double,
        spare=cython.double,
    )
    cdef list runs(self, long position, double least)
    @cython.locals(
        english=English,
        table=KeyedWords,
        breaks=cython.ulonglong,
        length=cython.long,
        entry=Py_ssize_t,
        word=Word,
        promised=cython.bint,
    )
    cdef void _look_up(self, dict offered, long end, str ending)
    cdef double _doubt_after(self, long position) except -1
    cdef double _spare(self, long start, long end) except? -1
    cdef double _switch_cost(self, long start, long end) except? -1
    @cython.locals(word=Word)
    cdef void _offer(self, long start, long end, list words)
    @cython.locals(word=Word, english=English)
    cdef list _cased(self, str keys, list words, bint kept)
    @cython.locals(run=Run, best=Run)
    cdef void _join(self, Edge edge, Word word)

@cython.locals(word=Word)
cdef Word _nearest(str keys, list words)
@cython.locals(spaced=Word)
cdef Word _after(str gap, Word word, double extra_cost)
