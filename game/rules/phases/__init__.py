"""The turn sequence, and the orders that players give in it."""
