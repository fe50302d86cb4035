"""Errors whose message is meant for the user."""


class ImeError(Exception):
    """Base class: the command line prints the message and no traceback."""


class InputError(ImeError, ValueError):
    """Keys, text or an option that cannot be used."""


class ModelError(ImeError, ValueError):
    """A model or lexicon file that is missing, damaged or of another kind."""
