"""Army lists: units, stat lines and force charts."""
