"""The computer's tournament. docs/opponent.md says how to run it."""
