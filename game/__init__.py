"""Six by Four: a top-down battlefield for tabletop wargamers."""
