"""A game looked back on, as plain data: how each side's chance went, and where it turned."""
