"""Stats and special rules, as they stand in a situation."""
