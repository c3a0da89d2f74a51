"""A game as a picture, an animation or a report."""
