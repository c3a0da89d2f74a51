"""A game in progress: the record, undo, autosave and playing by suggestion."""
