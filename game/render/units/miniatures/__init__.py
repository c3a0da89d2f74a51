"""The painters of miniatures, seen from above."""
