"""Who can fire what, at whom."""
