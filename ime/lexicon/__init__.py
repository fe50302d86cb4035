"""Words and their readings."""
