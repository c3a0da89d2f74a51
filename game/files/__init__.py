"""Reading and writing: armies, tables, scenarios, rosters and saves."""
