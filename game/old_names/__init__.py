"""Keeps released names importing after they have moved. The project itself uses only the new ones."""
