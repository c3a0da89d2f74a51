"""The charts and distances of `assets/rules.yaml`, which explains each figure."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.armies.army import UnitType
from game.table.terrain import Kind, Traits

Inches = Annotated[float, Meta(ge=0, le=240)]
DiceCount = Annotated[int, Meta(ge=1, le=20)]
Share = Annotated[float, Meta(ge=0, le=1)]
Chart = Annotated[tuple[int, ...], Meta(min_length=1)]


class TypeRules(Struct, frozen=True):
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


class VictoryRules(Struct, frozen=True):
    lost: Share
    crippled: Share


class StandIn(Struct, frozen=True):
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
    terrain: dict[Kind, Traits]
    morale: MoraleRules
    victory: VictoryRules
    stand_in: StandIn

    def __post_init__(self) -> None:
        missing = [*(t for t in UnitType if t not in self.types), *(k for k in Kind if k not in self.terrain)]
        if missing:
            raise ValueError(f"the rules say nothing of {', '.join(missing)}")
