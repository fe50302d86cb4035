"""Keys to priced syllable edges."""
