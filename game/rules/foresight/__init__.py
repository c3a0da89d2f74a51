"""What a move would lead to, what a unit sees, and what it threatens, as the referee would rule it."""
