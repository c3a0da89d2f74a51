"""Leadership tests, and what follows when they fail."""
