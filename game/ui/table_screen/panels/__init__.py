"""The bars round the table."""
