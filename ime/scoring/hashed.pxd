cimport cython

ctypedef Py_ssize_t Id
ctypedef unsigned long long Hash

cdef Id _PAGE, _TOGETHER, _AHEAD
cdef Hash _AS_CONTEXT, _FIRST_FACTOR, _SECOND_FACTOR, _ALL_BITS, _LOW_HALF

@cython.locals(product=Hash)
cdef Hash _extended(Hash hashed, Id token) noexcept
cdef Id _home(Hash hashed, Hash slots) noexcept
cdef Id _after(Id slot) noexcept
@cython.locals(place=Id)
cpdef void extend(Hash[::1] hashes, const int[::1] tokens)
@cython.locals(
    places=cython.longlong[::1],
    homes=cython.longlong[::1],
    seen=cython.uint[::1],
    size=Id,
    begin=Id,
    count=Id,
    place=Id,
    home=Id,
    slot=Id,
)
cpdef void insert(
    unsigned int[::1] piece, Id first, Id slots, const Hash[::1] hashes, const unsigned int[::1] values
)

@cython.final
cdef class HashedTable:
    cdef const unsigned int[::1] _fingerprints
    cdef const float[::1] _values, _unigrams
    cdef Id _order
    @cython.locals(
        hashes=cython.ulonglong[::1],
        keys=cython.ulonglong[::1],
        waiting=cython.longlong[::1],
        found=cython.double[::1],
        seen=cython.uint[::1],
        size=Id,
        order=Id,
        width=Id,
        first=Id,
        count=Id,
        left=Id,
        column=Id,
        row=Id,
        cell=Id,
        token=Id,
        place=Id,
    )
    cdef void probabilities(self, const int[::1] tokens, double[::1] chances)
    @cython.locals(slots=Id, slot=Id, home=Id, wanted=Hash, here=Hash)
    cdef void _look_up(
        self, const Hash[::1] keys, Id count, double[::1] found, unsigned int[::1] seen
    ) noexcept
