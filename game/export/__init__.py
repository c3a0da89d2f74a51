"""A game as a picture, an animation or a page. `write.export` is the way in."""
