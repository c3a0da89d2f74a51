"""A mission's briefing as plain data, written from its scenario. `build.make_briefing` is the way in."""
