"""Reading and writing YAML as players type it, whatever kind of file it holds."""
