"""The window: screens, panels and pointer tools."""
