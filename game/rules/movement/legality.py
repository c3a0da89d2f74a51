"""Whether a move is legal, and whether it can be taken back."""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.effects.keeping_off import approach_faults
from game.rules.effects.situation import Situation
from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Move
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.rules.movement.allowance import (
    allowance,
    flies,
    ignores_terrain,
    is_arriving,
    is_mobile,
    movers,
    moving_models,
)
from game.rules.movement.paths import (
    first_block,
    footprints_at,
    longest_path,
    origin_of,
    return_paths,
    standing_at,
    whole_paths,
)
from game.rules.positions.coherency import coherency_fault, coherency_of
from game.rules.positions.last_answer import keeps_last_answer
from game.rules.positions.placement import (
    contact_clearance,
    index_of,
    normal_clearance,
    obstacle_name,
    obstruction_faults,
    overlap_faults,
    standing_faults,
)
from game.rules.terms.arrivals import must_deep_strike
from game.table.formations import coherent_groups, is_one_coherent_group, is_shifted
from game.table.shapes import TOUCH, Footprint, Pose, gap_between
from game.table.spatial_index import Clearance


def tank_shock_targets(view: View, tank: Unit) -> list[Unit]:
    """Lists the enemy units that a tank may drive through."""
    enemies = view.on_table(tank.side.other)
    return [e for e in enemies if not e.is_vehicle and e.type is not UnitType.MONSTER and not e.engaged]


def move_clearance(view: View, unit: Unit, tank_shock: bool = False) -> Clearance:
    """Describes what a unit may pass through, and must keep clear of, along a move."""
    way = normal_clearance(view, unit, tank_shock_targets(view, unit) if tank_shock else ())
    # A unit from reserve starts beyond the edge; where a move ends is checked apart.
    return Clearance(way.passing, way.shunning, way.margin, edges=False, mover=way.mover)


class _Mover:
    """A _Mover holds what judging a unit's move needs to know, wherever the move leads."""

    def __init__(self, view: View, unit: Unit) -> None:
        self.bases = {(u.id, model.number): model.profile.base for u, model in moving_models(view, unit)}
        self.most, self.way = allowance(view, unit), move_clearance(view, unit)
        self.ignores_terrain, self._coherency = ignores_terrain(view, unit), coherency_of(view, unit)
        party = view.party_figures(unit)
        self._keys, self._standing = [(f.unit, f.number) for f in party], [f.footprint for f in party]

    @cached_property
    def _is_in_order(self) -> bool:
        return not overlap_faults(self._standing) and is_one_coherent_group(self._standing, self._coherency)

    def stays_in_order(self, paths: Paths, ends: Sequence[Footprint]) -> bool:
        """Tells whether the whole party is only shifted, from a formation that is coherent and clear."""
        return list(paths) == self._keys and is_shifted(self._standing, ends) and self._is_in_order


@keeps_last_answer
def _mover(view: View, unit: Unit) -> _Mover:
    return _Mover(view, unit)


def move_faults(view: View, move: Move) -> list[str]:
    """Lists the reasons why a move is illegal, for a unit that is free to move."""
    unit = view.units[move.unit]
    if unit.place is Whereabouts.RESERVE and must_deep_strike(view, unit):
        return [f"{unit.name} must arrive by deep strike in this mission"]
    mover = _mover(view, unit)
    if faults := _order_faults(view, unit, move, mover.bases.keys()):
        return faults
    paths, bases = whole_paths(view, move), mover.bases
    way = move_clearance(view, unit, tank_shock=True) if move.tank_shock else mover.way
    if (distance := longest_path(paths)) > mover.most + TOUCH:
        faults.append(f"That is {distance:.1f}″; {unit.name} may move {inches(mover.most)}")
    ends = [Footprint(bases[key], (end := path[-1]).x, end.y, end.facing) for key, path in paths.items()]
    if not (is_in_order := mover.stays_in_order(paths, ends)):
        faults += overlap_faults(ends + _stayers(view, unit, paths))
    suspects = _suspects(view, paths, ends, way)
    faults += obstruction_faults(view, ends, way, suspects)
    faults += approach_faults(view, unit, ends)
    if mover.ignores_terrain:
        way = Clearance(way.passing, way.shunning, way.margin, terrain=False, edges=False)
    faults += _passage_faults(view, paths, suspects, way, faults)
    if not move.tank_shock:
        return faults if is_in_order else faults + _coherency_faults(view, unit, paths, ends)
    if not Situation(view, unit).has(Rule.TANK) or len(paths) > 1:
        faults.append("Only a single tank can make a tank shock")
    elif not in_the_way(view, unit, next(iter(paths.items()))):
        faults.append("No enemy infantry is in its path")
    return faults


def _order_faults(view: View, unit: Unit, move: Move, movable: Set[tuple[str, int]]) -> list[str]:
    named = {(path.unit, path.model) for path in move.paths if path.poses}
    if not named or len(named) < len(move.paths):
        return ["A move needs one path for each model that it names"]
    if not named <= movable:
        return [f"Only the models of {unit.name} that can move may be moved"]
    if not unit.on_table and len(named) < len(movable):
        return [f"All of {unit.name} must come on together"]
    finished = (view.units[id] for id in {id for id, _ in named} - {unit.id})
    return [f"The move of {other.name} is final" for other in finished if _is_final(unit, other)]


def _is_final(unit: Unit, character: Unit) -> bool:
    return Mark.COMMITTED in character.marks and Mark.COMMITTED not in unit.marks


def ending_faults(view: View, unit: Unit, paths: Paths, way: Clearance) -> list[str]:
    """Lists the reasons why the models cannot stop at the ends of these paths."""
    return standing_faults(view, footprints_at(view, paths, -1), way, _stayers(view, unit, paths))


def _stayers(view: View, unit: Unit, paths: Paths) -> list[Footprint]:
    return [f.footprint for f in view.party_figures(unit) if (f.unit, f.number) not in paths]


def _suspects(view: View, paths: Paths, ends: Sequence[Footprint], way: Clearance) -> list[int]:
    """Lists the indexes of the paths that pass or end near a model or impassable terrain, in order."""
    legs, owners = [], []
    for place, path in enumerate(paths.values()):
        start, reach = path[0], ends[place].base.reach
        for end in path[1:]:
            legs.append((start.x, start.y, end.x, end.y, reach))
            owners.append(place)
            start = end
    return sorted({owners[leg] for leg in index_of(view).suspects(legs, way)})


def _passage_faults(
    view: View, paths: Paths, suspects: Sequence[int], way: Clearance, known: Sequence[str]
) -> list[str]:
    for key, path in paths.items():
        if len(path) > 2 and not all(view.table.area.holds(standing_at(view, key, p)) for p in path[1:-1]):
            return ["Its path would leave the table"]
    index, blockers, keys = index_of(view), {}, list(paths)
    for key in (keys[place] for place in suspects):
        path = paths[key]
        if not flies(view, view.units[key[0]]) and (
            by := first_block(index, standing_at(view, key, path[0]), path, way).by
        ):
            blockers[by] = obstacle_name(view, by)
    return [
        f"It would pass within {inches(way.margin)} of {name}"
        if by in way.shunning
        else f"Its way is blocked by {name}"
        for by, name in blockers.items()
        if not any(fault.endswith(name) for fault in known)
    ]


def in_the_way(
    view: View, tank: Unit, drive: tuple[tuple[str, int], Sequence[Pose]]
) -> list[tuple[float, str]]:
    """Lists the units that a tank would drive through, each with how far it goes before it touches them."""
    key, path = drive
    index, start, met = index_of(view), standing_at(view, key, path[0]), []
    everyone = frozenset(view.units)
    for enemy in tank_shock_targets(view, tank):
        if not enemy.joined:
            only = Clearance(
                everyone - {member.id for member in view.party(enemy)}, terrain=False, edges=False
            )
            if (stop := first_block(index, start, path, only)).by:
                met.append((stop.distance, enemy.id))
    return sorted(met)


def _coherency_faults(view: View, unit: Unit, paths: Paths, ends: Sequence[Footprint]) -> list[str]:
    """Models moved one at a time may straggle until the phase ends; a unit moved whole may not."""
    if is_one_coherent_group(ends, coherency_of(view, unit)):
        return []
    if not all((unit.id, model.number) in paths for model in unit.living if is_mobile(model)):
        return []
    starts = footprints_at(view, paths, 0)
    return [coherency_fault(view, unit)] if _straggles(view, unit, starts, ends) else []


def _straggles(view: View, unit: Unit, starts: Sequence[Footprint], ends: Sequence[Footprint]) -> bool:
    """A unit too scattered to mend in one move need only close up."""
    coherency = coherency_of(view, unit)
    if is_one_coherent_group(ends, coherency) or not (now := _break_in(ends, coherency)):
        return False
    before = 0.0 if is_arriving(unit) else _break_in(starts, coherency)
    return before <= coherency + allowance(view, unit) or now >= before


def _break_in(footprints: Sequence[Footprint], coherency: float) -> float:
    """The widest gap between the main body and a straggling group; 0 for a coherent unit."""
    if (
        len(groups := [[footprints[i] for i in chain] for chain in coherent_groups(footprints, coherency)])
        < 2
    ):
        return 0.0
    return max(gap_between(groups[0], group) for group in groups[1:])


def take_back_faults(view: View, unit: Unit) -> list[str]:
    """Lists the reasons why a unit's move cannot be taken back."""
    if not (paths := return_paths(movers(view, unit))):
        return [f"{unit.name} has not moved"]
    if is_arriving(unit):
        return []
    blocked = ending_faults(view, unit, paths, contact_clearance(view, unit))
    return [f"{unit.name} cannot go back: its place is taken"] if blocked else []


def stragglers(view: View, units: Iterable[Unit]) -> list[Unit]:
    """Lists those of the units that have moved out of coherency, and could still take the move back."""
    found = []
    for unit in units:
        models = [(member, model) for member, model in moving_models(view, unit) if member.on_table]
        if not unit.joined and any(model.trail for _, model in models):
            ends = [Footprint.of(m.profile.base, m.pose) for _, m in models if m.pose]
            starts = [Footprint.of(m.profile.base, pose) for _, m in models if (pose := origin_of(m))]
            if _straggles(view, unit, starts, ends) and not take_back_faults(view, unit):
                found.append(unit)
    return found
