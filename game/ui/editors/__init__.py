"""The army screen and the table editor. Each changes a frozen value, so undo is a look-up."""
