"""Forecasts and exact odds, from the referee's own functions."""
