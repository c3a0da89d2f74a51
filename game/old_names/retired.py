"""Released names that the program itself no longer has a use for."""

from game.files.catalogue import first_mission

FIRST_MISSION = first_mission()
