"""Special rules that happen at a moment or by an order: tests, extra hits and moves, and restoring."""
