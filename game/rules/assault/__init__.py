"""Charges, close combat, and what follows it."""
