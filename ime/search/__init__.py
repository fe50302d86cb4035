"""Lattices, beam search and n-best lists."""
