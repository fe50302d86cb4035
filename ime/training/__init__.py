"""Building the lexicon and training models."""
