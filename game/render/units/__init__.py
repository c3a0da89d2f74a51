"""How models and units look on the table."""
