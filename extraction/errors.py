"""The one error that is meant for users' eyes."""


class InputError(Exception):
    """Something that a user supplied can't be used. The message gives the cause and, if there is one, the remedy."""
