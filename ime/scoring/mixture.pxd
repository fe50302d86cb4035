cimport cython
from libc cimport math

from ime.scoring.scorer cimport Batch, Request, Scorer

cdef double _NEVER

cdef double _add_logs(double first, double second) noexcept

cdef class MixtureScorer(Scorer):
    cdef readonly list scorers, weights
    cdef list _log_weights
    @cython.locals(scorer=Scorer)
    cpdef double end(self, state) except? 1.0
    @cython.locals(scorer=Scorer, asked=Batch, request=Request, weight=double)
    cdef void _rate(self, Batch batch)
    @cython.locals(scorer=Scorer, asked=Batch)
    cdef _follow(self, Batch batch, Request request, Py_ssize_t index)
