"""Ten models swept through a crowd."""

import math
import random

from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.positions.placement import contact_clearance, index_of
from tests.benchmark.gestures import timed


def sweeps(view: View) -> list[float]:
    """Each ten-model squad in turn goes 12″, or until it touches something, in a random direction."""
    index, chance, times, stopped = index_of(view), random.Random(1), [], 0
    squads = [unit for unit in view.on_table(Side.DEFENDER) if len(unit.figures) == 10]
    for n in range(1000):
        unit, turn = squads[n % len(squads)], chance.uniform(0, math.tau)
        move = unit.footprints, (math.cos(turn), math.sin(turn)), 12.0, contact_clearance(view, unit)
        times.append(timed(index.sweep, *move))
        stopped += index.sweep(*move).by in view.units
    assert stopped > 300
    return times
