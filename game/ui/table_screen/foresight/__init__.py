"""What the table shows before a player commits: a held unit's prospects, sight and threats."""
