"""Measuring conversion against reference text."""
