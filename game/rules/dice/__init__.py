"""Dice tests, and the exact chances of rolls."""
