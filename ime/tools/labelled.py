"""Labelled files of two columns."""

from ime.tables import read_pairs as read_pairs
