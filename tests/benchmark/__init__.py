"""`python -m tests.benchmark [--json]`. docs/speed.md gives the method."""
