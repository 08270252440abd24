"""Errors that a user can act on."""


class FeedveilError(Exception):
    """Carries a message written for the user: it names the cause and, where there is one, the fix."""
