"""Tasks, the transaction that runs them, and the changes to units that every rule uses."""
