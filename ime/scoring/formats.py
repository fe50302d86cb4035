"""The kinds of model file, and the version of each that this release reads and writes."""

NGRAM_KIND, NETWORK_KIND = "word model", "network"
VERSIONS = {NGRAM_KIND: 1, NETWORK_KIND: 1}
