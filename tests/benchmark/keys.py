"""What the benchmark measures, and the most that each figure may be."""

from typing import NamedTuple


class Key(NamedTuple):
    words: str
    most: float | None = None
    floor: str = ""
    """A key that has one is a ratio: its own time over this one."""


KEYS = {
    "drag": Key("Median frame while dragging 30 models", 3, "blit"),
    "animate": Key("Median frame of a rolled move", 2, "blit"),
    "pan": Key("95th-percentile frame while panning", 4, "blit"),
    "zoom": Key("95th-percentile frame while zooming", 6, "blit"),
    "seek": Key("95th-percentile jump in a six-turn game", 20, "blit"),
    "start": Key("Process start to the start screen", 2.5, "bare_start"),
    "drag_growth": Key("`drag` among 4,000 models", 1.5, "drag_among_400"),
    "sweep_growth": Key("A ten-model sweep among 4,000", 1.5, "sweep_among_400"),
    "game_growth": Key("Setting up and autoplaying ten copies of two armies", 15, "game_of_one_copy"),
    "plain": Key("Median frame of a renderer that redraws everything", None, "blit"),
    "slowest_frame": Key("The slowest frame of a whole game against the computer", 8, "plain"),
    "idle_percent": Key("An idle window, in % of a core", 2),
    "memory_mb": Key("The window's peak memory in a six-turn 2000-point game, in MB", 250),
    "advisor_mb": Key("Peak memory of the advisor's own process in that game, in MB"),
    "open_seconds": Key("Process start to that game's save on the screen, in seconds", 1),
}

ASIDES = {
    "sharpen": "95th-percentile frame while a zoom is sharpened",
    "after_seek": "95th-percentile frame after a jump, which brings the labels and panels",
    "slowest_by_clock": "`slowest_frame` by the clock, which adds waits for the disk and for a core",
    "key": "Median frame that takes in a Suggest or Roll, in the 2000-point game",
    "slowest_key": "The slowest of them",
}
"""These times have no target, and come with the keys that they belong to."""
