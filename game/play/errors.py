"""These errors stand apart from the rest of the package, so that catching them loads none of the rules."""


class Stalled(Exception):
    """Suggestions can take a game no further, as when an army has no room. Its text is for players."""


class StalledForRoom(Stalled):
    """A unit has no room to deploy. The game could go on if it were left out."""
