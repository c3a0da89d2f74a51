"""The formats of saves and settings may grow, but must go on reading what version 1 wrote."""

from enum import Enum
from typing import Annotated, Literal, NamedTuple

import pytest
from msgspec import Meta, defstruct, field

from tests.compatibility.stored_types import save_format, settings_format, snapshot
from tests.compatibility.wire_format import breaks, describe


def test_the_save_format_still_reads_version_1():
    assert breaks(snapshot("save"), save_format()) == []


def test_the_settings_format_still_reads_version_1():
    assert breaks(snapshot("settings"), settings_format()) == []


UNIT, INCHES = ("unit", str), ("inches", int, 6)
Pace = Enum("Pace", {"SLOW": "slow", "FAST": "fast"})


class Point(NamedTuple):
    x: float
    y: float


class SwappedPoint(NamedTuple):
    y: float
    x: float


def order(*fields, tag="Walk", name="Order", **options):
    return defstruct(name, fields, **{"tag": tag, "tag_field": "do"} | options)


def holding(kind):
    return order(("value", kind))


WALK, HALT = order(UNIT, INCHES), order(tag="Halt")

GROWTH = {
    "a renamed class": (WALK, order(UNIT, INCHES, name="Stroll")),
    "a renamed attribute": (WALK, order(("who", str, field(name="unit")), INCHES)),
    "a new tag": (WALK, HALT | WALK),
    "a new field with a default": (WALK, order(UNIT, ("quietly", bool, False), INCHES)),
    "a new last place": (order(UNIT, array_like=True), order(UNIT, INCHES, array_like=True)),
    "a new enum value": (holding(Pace), holding(Enum("Gait", {"A": "slow", "B": "fast", "C": "still"}))),
    "a new literal": (holding(Literal["a"]), holding(Literal["a", "b"])),
    "a wider type": (holding(tuple[int, ...]), holding(list[float | None] | None)),
    "a looser limit": (holding(Annotated[int, Meta(le=6)]), holding(Annotated[int, Meta(le=9)])),
    "a default that grew": (
        order(("next", WALK, field(default_factory=lambda: WALK("a")))),
        order(
            (
                "next",
                LONGER := order(UNIT, INCHES, ("far", bool, False)),
                field(default_factory=lambda: LONGER("a")),
            )
        ),
    ),
}

BREAKS = {
    "root no longer takes do=Halt": (WALK | HALT, WALK),
    "root no longer takes do=Walk": (WALK, order(UNIT, INCHES, tag="Stroll")),
    "do=Walk.value no longer takes do=Halt": (holding(HALT), holding(order(tag="Halt", tag_field="is"))),
    "do=Walk.inches is gone": (WALK, order(UNIT)),
    "do=Walk.unit is gone": (WALK, order(("who", str, ""), INCHES)),
    "do=Walk.inches has a new default": (WALK, order(UNIT, ("inches", int, 12))),
    "do=Walk.inches is newly required": (WALK, order(UNIT, ("inches", int))),
    "do=Walk.pace is newly required": (WALK, order(UNIT, ("pace", Pace), INCHES)),
    "do=Walk.value has lost 'fast'": (
        holding(Pace),
        holding(Enum("Pace", {"SLOW": "slow", "FAST": "quick"})),
    ),
    "do=Walk.value has lost 'b'": (holding(Literal["a", "b"]), holding(Literal["a"])),
    "do=Walk.value no longer takes null": (holding(int | None), holding(int)),
    "do=Walk.value no longer takes float": (holding(dict[str, list[float]]), holding(dict[str, list[int]])),
    "do=Walk.value has a tighter limit, le=6": (holding(int), holding(Annotated[int, Meta(le=6)])),
    "do=Walk.value has changed the order of its fields": (holding(Point), holding(SwappedPoint)),
    "root no longer takes do=Run": (order(UNIT, tag="Run"), order(UNIT, tag="Run", array_like=True)),
}


@pytest.mark.parametrize("change", GROWTH)
def test_growth_is_no_break(change):
    old, new = GROWTH[change]
    assert breaks(describe({"root": old}), describe({"root": new})) == []


@pytest.mark.parametrize("complaint", BREAKS)
def test_each_kind_of_break_is_named(complaint):
    old, new = BREAKS[complaint]
    assert breaks(describe({"root": old}), describe({"root": new})) == [complaint]
