"""The stat card and the forecast, which panels, tools and dialogs all paint."""
