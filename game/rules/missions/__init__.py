"""The rules that a scenario can call for in the battle."""
