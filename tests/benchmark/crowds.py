"""Crowded tables: the bundled armies, repeated until they have so many models."""

import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.model.actions import Action, Choose, Done, Pick, Place
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side
from game.table.formations import in_ranks
from game.table.polygons import Point
from game.table.shapes import Figure, Footprint
from game.table.spatial_index import Clearance, SpatialIndex
from game.table.terrain import Table

MOB = "A1"
MOB_MODELS = 30
MOB_ROLL = (4, 3)
_MOB_STARTS = (36.0, 21.0)
_ELBOW_ROOM = 3.0
_SIDES = {Side.ATTACKER: (90.0, 0, 24), Side.DEFENDER: (270.0, 24, 48)}
"""The facing of each, and the stretch of the table's depth that it stands in."""

_Block = list[Footprint]


def crowd(models: int, across: int = 1, up: int = 1) -> Game:
    """A game in which the mob is about to roll its move.

    A larger table is copies of the 72″ × 48″ one, each with the same terrain and the same `models` on it.
    """
    usual = make_matchup(Path(__file__).with_name("crowd.yaml"), "horde", "mechanised", 2000)
    mob = _cut_to(usual.armies[Side.ATTACKER].entries[2], MOB_MODELS)
    lists = {
        Side.ATTACKER: [mob, *_recruit(usual.armies[Side.ATTACKER], models // 2 - MOB_MODELS)],
        Side.DEFENDER: [*_recruit(usual.armies[Side.DEFENDER], models // 2)],
    }
    blocks = _spread(usual.table, lists)
    shifts = [(x * usual.table.width, y * usual.table.depth) for x in range(across) for y in range(up)]
    game = Game.new(_enlarged(usual, lists, shifts), seed=1, faces=MOB_ROLL)
    _must(game, Pick((MOB,)))
    _must(game, Choose("south"))
    for side in Side:
        copies = ([place.moved(shift) for place in block] for shift in shifts for block in blocks[side])
        for unit, block in zip(game.view().units_of(side), copies, strict=True):
            _must(game, Place(unit.id, tuple(place.pose for place in block)))
        _must(game, Done())
    assert sum(len(unit.figures) for unit in game.view().units.values()) == models * across * up
    return game


def _must(game: Game, action: Action) -> None:
    outcome = game.act(action)
    assert not isinstance(outcome, Refusal), outcome


def _cut_to(entry: Entry, models: int) -> Entry:
    """With more or fewer of its last kind of model."""
    *others, last = entry.profiles
    return replace(entry, profiles=(*others, replace(last, count=last.count + models - entry.size)))


def _recruit(army: Army, models: int) -> Iterator[Entry]:
    """Transports are left out, so that each entry is one unit."""
    for number, entry in enumerate(cycle(army.entries)):
        if not models:
            return
        if entry.size <= models:
            models -= entry.size
            yield replace(entry, name=f"{entry.name} {number // len(army.entries) + 1}", transport=None)


def _spread(table: Table, lists: dict[Side, list[Entry]]) -> dict[Side, list[_Block]]:
    """Each unit at a random free spot in its side's half, the largest first. The mob has room to move."""
    index, chance, way = (
        SpatialIndex(table),
        random.Random(1),
        Clearance(shunning=frozenset(Side), margin=1.1),
    )
    blocks = {side: [_block(entry, _SIDES[side][0]) for entry in lists[side]] for side in Side}
    mob = blocks[Side.ATTACKER][0] = [place.moved(_MOB_STARTS) for place in blocks[Side.ATTACKER][0]]
    room = [(0.0, 0.0), *((x, y - sum(MOB_ROLL)) for x in (-_ELBOW_ROOM, _ELBOW_ROOM) for y in (-2, 2))]
    taken = {side: [] for side in Side}
    taken[Side.ATTACKER] += [place.moved(shift) for shift in room for place in mob]
    waiting = [(side, n) for side in Side for n in range(len(lists[side])) if blocks[side][n] is not mob]
    waiting.sort(key=lambda each: -sum((place.base.reach + 0.3) ** 2 for place in blocks[each[0]][each[1]]))
    for side, n in waiting:
        index.update({id: tuple(Figure(id, k, p) for k, p in enumerate(taken[id])) for id in Side})
        wary, (_, south, north) = replace(way, shunning={side.other}), _SIDES[side]
        for _ in range(20_000):
            spot = chance.uniform(0, table.width), chance.uniform(south, north)
            block = [place.moved(spot) for place in blocks[side][n]]
            if all(1.5 < p.y < table.depth - 1.5 and index.obstruction(p, wary) is None for p in block):
                break
        else:
            raise AssertionError(f"no room for {lists[side][n].name}")
        blocks[side][n] = block
        taken[side] += block
    return blocks


def _block(entry: Entry, facing: float) -> _Block:
    bases = [profile.base for profile in entry.profiles for _ in range(profile.count)]
    return in_ranks(bases, round((len(bases) / 2) ** 0.5), facing=facing, spacing=0.3)


def _enlarged(usual: Matchup, lists: dict[Side, list[Entry]], shifts: list[Point]) -> Matchup:
    table, (east, north) = usual.table, shifts[-1]
    pieces = tuple(
        replace(piece, outline=tuple((x + dx, y + dy) for x, y in piece.outline))
        for dx, dy in shifts
        for piece in table.terrain
    )
    table = replace(table, width=table.width + east, depth=table.depth + north, terrain=pieces)
    zones = {name: replace(zone, within=table.depth) for name, zone in usual.scenario.zones.items()}
    armies = {side: replace(usual.armies[side], entries=tuple(lists[side] * len(shifts))) for side in Side}
    points = round(max(army.points for army in armies.values()))
    return Matchup(replace(usual.scenario, zones=zones), armies, points, table, usual.rules)
