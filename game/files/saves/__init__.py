"""Saved games and autosaves. docs/saves.md describes the format."""
