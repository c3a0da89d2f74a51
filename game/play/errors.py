"""This error stands apart from the rest of the package, so that catching it loads none of the rules."""


class Stalled(Exception):
    """Suggestions can take a game no further, as when an army has no room. Its text is for players."""
