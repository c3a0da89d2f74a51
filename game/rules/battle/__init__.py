"""The phases of a turn, and what follows from them."""
