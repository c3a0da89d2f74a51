"""Reads the definitions of special rules, and keeps the library of them."""
