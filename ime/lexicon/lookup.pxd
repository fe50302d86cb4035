cimport cython

from ime.lexicon.offensive cimport OffensiveTerms
from ime.lexicon.trie cimport Trie
from ime.spelling.syllables cimport Sound, Spelling
from ime.word cimport Word

@cython.final
cdef class Match:
    cdef list nodes, words
    cdef tuple tones
    cdef bint exact
    cdef dict longer

@cython.final
cdef class Lexicon:
    cdef readonly Trie trie
    cdef readonly Spelling spellings
    cdef readonly OffensiveTerms offensive
    cdef Match root
    cdef long _remembered
    @cython.locals(longer=Match)
    cdef Match extend(self, Match match, Sound sound)
    cpdef list words(self, Match match, Py_ssize_t limit)
