"""One moment of a game: where the units are, what the mission pays for, and what each unit is worth."""
