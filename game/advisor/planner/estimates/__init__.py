"""Quick figures for the ground, and for one kind of unit against another."""
