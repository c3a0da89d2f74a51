"""The charts and distances of `assets/rules.yaml`, which explains each figure."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.armies.army import UnitType
from game.rules.model.actions import Damage
from game.table.terrain import FIRST_KINDS, TerrainKind, TerrainTraits

Inches = Annotated[float, Meta(ge=0, le=240)]
DiceCount = Annotated[int, Meta(ge=1, le=20)]
Share = Annotated[float, Meta(ge=0, le=1)]
Chart = Annotated[tuple[int, ...], Meta(min_length=1)]
Length = Annotated[float, Meta(gt=0, le=240)]
Face = Annotated[int, Meta(ge=1, le=6)]
Number = Annotated[int, Meta(ge=0, le=20)]
DamageChart = Annotated[tuple[Damage, ...], Meta(min_length=6, max_length=6)]


class TypeRules(Struct, frozen=True):
    """How one type of unit moves, charges and meets difficult terrain."""

    move: Inches
    assault: Inches
    dice: Annotated[int, Meta(ge=0, le=20)]
    terrain: Literal["slows", "dangerous", "bogs"]
    flies: bool = False


class MovementRules(Struct, frozen=True):
    fast_vehicle: Inches
    coherency: Inches
    squadron_coherency: Inches
    enemy_gap: Inches
    contact_slack: Inches
    slowed_dice: DiceCount
    mishap: int
    careful_speed: Inches
    fleet_dice: DiceCount
    join: Inches
    hatch: Inches
    unload_after: Inches
    reserves: Chart
    # The defaults are the figures of saves that were made before these two existed.
    skimmers_test_leaving: bool = False
    skimmer_mishap: Damage = Damage.IMMOBILISED


class MoraleRules(Struct, frozen=True):
    dice: DiceCount
    always_passes: int
    leadership: int
    under_half: int
    outnumbered: Chart
    shooting_losses: Share
    regroup_clearance: Inches
    regroup_move: Inches
    difficult_pace: Annotated[float, Meta(gt=0, le=1)]
    crossfire_margin: Inches
    consolidate: Inches
    pile_in: Inches


class SightRules(Struct, frozen=True):
    dense_depth: Inches
    screen_gap: Inches
    wall_reach: Inches
    hull_down: Share


class ShootingRules(Struct, frozen=True):
    to_hit: Annotated[tuple[Face, ...], Meta(min_length=1)]
    rapid_range: Inches
    steady_shots: DiceCount
    character_shelter: Inches
    passengers: Share
    gets_hot: Number
    melta_range: Share
    melta_dice: Annotated[int, Meta(ge=0, le=4)]
    sniper_hits: Face
    sniper_wounds: Face
    sniper_against_armour: Number | None = None
    """This stands in place of its Strength. Older saves have none, and use the gun's own."""


class MarkerRules(Struct, frozen=True):
    blast: Length
    ordnance: Length
    partly_under: Face
    holds: Face
    template_length: Length
    template_width: Length
    deep_strike: Length = 5.0
    deep_strike_dice: DiceCount = 2

    def __post_init__(self) -> None:
        if self.template_length <= self.template_width:
            raise ValueError("the template must be longer than it is wide")


class NightRules(Struct, frozen=True):
    """How far a unit sees in the dark."""

    dice: Annotated[int, Meta(ge=1, le=4)] = 2
    inches_each: Length = 3.0
    """Each pip of the roll is worth so much."""
    blind_drift: DiceCount = 2
    """A barrage at a target that its crew cannot see drifts so many times as far."""


class WoundRules(Struct, frozen=True):
    weakest: int
    to_wound: Annotated[tuple[Face, ...], Meta(min_length=1)]
    outright: DiceCount


class FiringSpeeds(Struct, frozen=True):
    """The furthest that a vehicle may move and still fire all its guns, or one."""

    all_guns: Inches
    one_gun: Inches


class VehicleRules(Struct, frozen=True):
    pace: FiringSpeeds
    fast_pace: FiringSpeeds
    walker_guns: Number
    ordnance_dice: Annotated[int, Meta(ge=1, le=4)]
    skimming: Inches
    open_topped: Number
    glancing: DamageChart
    penetrating: DamageChart
    explosion_dice: DiceCount
    explosion_wounds: Face
    passenger_wounds: Face
    open_topped_markers: DiceCount = 1
    """Each blast or template hit on an open-topped vehicle counts so many times.

    In older saves it counts once.
    """


class Grenade(Struct, frozen=True):
    S: Number
    dice: Annotated[int, Meta(ge=1, le=4)]


class AssaultRules(Struct, frozen=True):
    support: Inches
    support_attacks: Number
    charging: Number
    two_hand_weapons: Number
    hit_better: Face
    hit_level: Face
    hit_outclassed: Face
    outclassed: DiceCount
    fist: DiceCount
    strongest: DiceCount
    monster_dice: Annotated[int, Meta(ge=1, le=4)]
    in_cover: Share
    slow_vehicle: Inches
    hit_slow_vehicle: Face
    hit_fast_vehicle: Face
    krak_grenades: Grenade
    melta_bombs: Grenade


class VictoryRules(Struct, frozen=True):
    lost: Share
    crippled: Share
    survivor_whole: Share = 0.75
    survivor_half: Share = 0.25


class StandIn(Struct, frozen=True):
    """The stats that are assumed for a model whose own are missing."""

    WS: int
    BS: int
    S: int
    T: int
    I: int  # noqa: E741
    A: int
    Sv: int
    armour: int
    range: Inches
    gun_S: int
    vehicle_gun_S: int


class Rulebook(Struct, frozen=True):
    types: dict[UnitType, TypeRules]
    movement: MovementRules
    terrain: dict[TerrainKind, TerrainTraits]
    morale: MoraleRules
    sight: SightRules
    shooting: ShootingRules
    markers: MarkerRules
    wounds: WoundRules
    vehicles: VehicleRules
    assault: AssaultRules
    victory: VictoryRules
    stand_in: StandIn
    night: NightRules = NightRules()

    def __post_init__(self) -> None:
        missing = [
            *(t for t in UnitType if t not in self.types),
            *(k for k in FIRST_KINDS if k not in self.terrain),
        ]
        if missing:
            raise ValueError(f"the rules say nothing of {', '.join(missing)}")
