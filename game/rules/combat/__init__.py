"""Shooting and close combat, from the order to the last casualty."""
