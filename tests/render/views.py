"""Views built straight from events, so that tests of drawing do not lean on the referee."""

import math
from functools import cache

import pygame
from msgspec.structs import replace

from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule
from game.files.catalogue import make_matchup
from game.rules.model import events as happened
from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.units import LastMove, Mark, Status, Whereabouts
from game.table.polygons import turned
from game.table.shapes import MM, Base, Pose
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from game.table.zones import Edge


def squad(name, size=5, type=UnitType.INFANTRY, base=None, rules=(), capacity=0, **stats):
    base = base or Base(25 * MM)
    profiles = (Profile("Leader", 1, base, Ld=8, **stats), Profile("Trooper", size - 1, base, Ld=7, **stats))
    return Entry(name, Slot.TROOPS, 100, profiles[: min(2, size)], type, rules=rules, capacity=capacity)


ONE_OF_EACH = (
    squad("Squad", 10),
    squad("Captain", 1, rules=(Rule.CHARACTER,), W=3),
    squad("Jumpers", 5, UnitType.JUMP),
    squad("Beast", 1, UnitType.MONSTER, Base(60 * MM), W=4),
    squad("Bikes", 3, UnitType.BIKE, Base(50 * MM, 25 * MM)),
    squad("Jetbikes", 3, UnitType.JETBIKE, Base(50 * MM, 25 * MM)),
    squad("Riders", 3, UnitType.CAVALRY, Base(50 * MM, 25 * MM)),
    squad("Walker", 1, UnitType.WALKER, Base(60 * MM)),
    squad("Tank", 1, UnitType.VEHICLE, Base(6.75, 4), (Rule.TANK,)),
    squad("Carrier", 1, UnitType.VEHICLE, Base(4.5, 3), (Rule.TANK,), 10),
    squad("Skimmer", 1, UnitType.VEHICLE, Base(4, 2.75), (Rule.SKIMMER,)),
    squad("Buggy", 1, UnitType.VEHICLE, Base(3.5, 2), (Rule.FAST,)),
)


def piece(kind, outline, at=(0, 0), turn=0):
    going = (
        TerrainMovement.IMPASSABLE
        if kind in (TerrainKind.ROCKS, TerrainKind.BUILDING)
        else TerrainMovement.CLEAR
    )
    corners = (turned(corner, turn) for corner in outline)
    return TerrainPiece(kind, tuple((x + at[0], y + at[1]) for x, y in corners), TerrainTraits(going))


ELL = ((-3, -3), (3, -3), (3, 0), (0, 0), (0, 3), (-3, 3))
BLOB = tuple(turned((3.2 + 0.5 * math.sin(3 * n), 0), n * 30) for n in range(12))
EVERY_KIND = Table(
    "Every kind",
    terrain=tuple(
        piece(
            kind,
            ELL if kind in (TerrainKind.RUINS, TerrainKind.BUILDING) else BLOB,
            (5 + 8.8 * place, 24),
            20,
        )
        for place, kind in enumerate(TerrainKind)
    ),
)


@cache
def _matchup(scenario):
    return make_matchup(scenario)


def blank(attackers=ONE_OF_EACH, defenders=ONE_OF_EACH, table=EVERY_KIND, scenario="pursuit"):
    armies = {Side.ATTACKER: Army("Reds", tuple(attackers)), Side.DEFENDER: Army("Blues", tuple(defenders))}
    state = State.blank(replace(_matchup(scenario), armies=armies, table=table))
    return act(state, happened.EdgeChosen(Side.ATTACKER, Edge.SOUTH))


def act(state, *events):
    return state.after([*events, happened.AgendaChanged()])


def logged(state, kind, text, **fields):
    return happened.Logged(LogLine(state.at + 1, kind, text, **fields))


def put(state, id, x, y, facing=90.0, files=5):
    """The event that puts a unit down in ranks, with its first model at x, y."""
    models = state.units[id].models
    pitch = models[0].profile.base.across + 0.5
    return happened.Moved(
        id, {n: (Pose(x + n % files * pitch, y + n // files * pitch, facing),) for n in range(len(models))}
    )


def shift(state, id, dx, dy, rolled=None):
    """The event that moves a unit in a straight line."""
    paths = {
        m.number: (m.pose, Pose(m.pose.x + dx, m.pose.y + dy, m.pose.facing)) for m in state.units[id].living
    }
    return happened.Moved(id, paths, LastMove("move", math.hypot(dx, dy), rolled))


def parade(state=None):
    """Both armies along their edges."""
    state = state or blank()
    places = (2, 11, 14, 23.5, 27, 33, 39, 46, 51.5, 57, 62.5, 68)
    for letter, y, facing in (("A", 4, 90.0), ("D", 42, 270.0)):
        state = act(state, *(put(state, f"{letter}{n}", x, y, facing) for n, x in enumerate(places, 1)))
    return state


def skirmish():
    """A parade that has come to blows, with something of everything that is drawn."""
    state = parade()
    state = act(state, shift(state, "A3", 0, 8, 8), shift(state, "A5", 3, 10, 12), shift(state, "D1", 0, -28))
    return act(
        state,
        shift(state, "A1", 0, 14 - 4 - (25 * MM + 0.5) - 25 * MM, 9),
        happened.Engaged("A1", ("D1",)),
        happened.Engaged("D1", ("A1",)),
        happened.Marked("D3", (Mark.FALLING_BACK,)),
        happened.Wounded("A4", {0: 2}),
        happened.Wounded("D2", {0: 1}),
        happened.Damaged("A9", 0, (Status.SHAKEN, Status.IMMOBILISED), ()),
        happened.Marked("D9", (Mark.IN_SMOKE,)),
        happened.SentOffTable("A2", Whereabouts.ABOARD, "A10"),
        happened.ChangedSides("A7", Side.DEFENDER),
        put(state, "D10", 57, 37, 235.0),
    )


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")
