"""The search for good places, and the legal moves that reach them."""
