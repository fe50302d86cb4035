"""The kinds of model file, and the versions of each that this release reads."""

NGRAM_KIND, NETWORK_KIND, MIXTURE_KIND = "word model", "network", "mixture"
VERSIONS = {NGRAM_KIND: (1, 2), NETWORK_KIND: (1,), MIXTURE_KIND: (1,)}
