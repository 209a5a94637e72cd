"""Errors whose message is meant for the user."""


class AdhereError(Exception):
    """A problem that one line can explain. The message names the file and the cause."""


class BadInputError(AdhereError):
    """A file or an argument that cannot be used."""
