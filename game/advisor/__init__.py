"""Suggested answers to pending decisions, from a View alone."""
