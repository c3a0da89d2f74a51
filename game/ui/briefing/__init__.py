"""A mission's briefing in the window: its page, and the two places where that is shown."""
