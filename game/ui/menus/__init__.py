"""The screens around a game: start, new game, saved games, settings and help."""
