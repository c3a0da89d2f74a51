"""Reading and writing army files."""
