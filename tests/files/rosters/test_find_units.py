import pytest

from game.armies.army import Slot, UnitType
from game.armies.force_charts import slots_filled
from game.armies.profiles import Rule
from tests.files.rosters.builder import body, hull, imported, line, model, only, pick, troopers, unit, weapon


def heads(entry):
    return [(profile.name, profile.count) for profile in entry.profiles]


def summary(army):
    return [(entry.name, entry.points, entry.size) for entry, _ in army.in_order()]


def squad(name, *more, number=1, kind="unit"):
    return pick(name, troopers(10 * number), *more, number=number, kind=kind)


@pytest.mark.parametrize("kind", ["unit", "upgrade", "model"])
def test_a_lone_figure_is_one_model(kind):
    entry, _ = only(
        pick("Reeve", body("Reeve"), weapon("Reeve's Gun"), pick("Reeve Armour"), kind=kind, slot="HQ")
    )
    assert heads(entry) == [("Reeve", 1)]
    assert Rule.CHARACTER in entry.rules


def test_a_wrapper_round_a_lone_figure_is_not_another():
    entry, _ = only(model("Reeve", model("High Reeve", body("High Reeve")), weapon("Musket"), slot="HQ"))
    assert heads(entry) == [("High Reeve", 1)]
    assert [gun.name for gun in entry.profiles[0].weapons] == ["Musket"]


def test_troopers_typed_upgrade_are_models():
    entry, warnings = only(unit("Pike Squad", pick("Pikeman", body("Pikeman"), number=8)))
    assert heads(entry) == [("Pikeman", 8)]
    assert "promotion" not in warnings


@pytest.mark.parametrize("squad_name", ["Pike Squad", "Pikemen"])
@pytest.mark.parametrize(
    "child",
    [
        model("Pikeman", number=8),
        model("Pikeman w/ Jump Pack", number=8),
        model("Trooper", number=8),
        pick("Pikemen", number=8, points=48),
        pick("Levies", number=8, points=48),
        pick("8 Pikemen", points=48),
        pick("Size", model("Pikeman", number=8)),
        model("Pikeman", body("Pikeman"), number=8),
    ],
)
def test_the_stat_line_may_be_on_the_squad_and_the_count_on_a_child(squad_name, child):
    gear = pick("Frag Grenades", number=8, points=8), pick("Pikeman Armour", number=8)
    entry, _ = only(unit(squad_name, body("Pikeman", T=5), child, *gear))
    assert entry.size == 8
    assert entry.profiles[0].has_stats


def test_each_child_takes_its_own_line_of_the_squads():
    lines = body("Pikeman"), body("Pike Corporal", Ld=9)
    entry, _ = only(unit("Pike Squad", *lines, model("Pikemen", number=4), model("Corporal")))
    assert [(p.name, p.count, p.Ld) for p in entry.profiles] == [("Corporal", 1, 9), ("Pikemen", 4, 7)]


def test_a_model_without_a_line_takes_its_comrades():
    entry, _ = only(unit("Pike Squad", troopers(4), model("Pikeman with Banner")))
    assert [(p.count, p.T) for p in entry.profiles] == [(4, 4), (1, 4)]


def test_a_squad_with_no_count_is_one_model_and_a_warning():
    entry, warnings = only(unit("Pike Squad", body("Pikeman"), points=60))
    assert entry.size == 1
    assert "does not say how many models" in warnings


@pytest.mark.parametrize("name", ["Veteran Sergeant", "Elder", "Squad Leader"])
def test_a_leader_upgrade_is_one_more_model_with_a_warning(name):
    entry, warnings = only(unit("Pikemen", troopers(9), pick(name, body(name, Ld=9), points=15)))
    assert heads(entry) == [(name, 1), ("Pikeman", 9)]
    assert f"promotion of one that is already there: {name} in Pikemen" in warnings


@pytest.mark.parametrize("tags", [[], ["Dedicated Transport"]])
@pytest.mark.parametrize("kind", ["upgrade", "unit", "model"])
def test_armour_under_a_squad_is_its_transport(kind, tags):
    wagon = pick(
        "Wagon", hull("Wagon", Capacity=11), weapon("Swivel", points=5), kind=kind, points=40, tags=tags
    )
    entry, _ = only(unit("Pike Squad", troopers(10), pick("Transport", wagon, points=1)))
    assert (entry.points, entry.size, entry.type) == (60, 10, UnitType.INFANTRY)
    carrier = entry.transport
    assert (carrier.points, carrier.slot, carrier.type, carrier.capacity) == (46, Slot.NONE, "vehicle", 11)
    assert (carrier.name, carrier.profiles[0].armour) == ("Wagon", (12, 11, 9))
    assert not entry.profiles[0].weapons


def test_a_transport_of_unknown_capacity_holds_its_squad():
    entry, warnings = only(unit("Pike Squad", troopers(14), pick("Wagon", hull("Wagon"))))
    assert entry.transport.capacity == 14
    assert "Wagon carries 14" in warnings


def test_a_squad_without_stats_keeps_its_transport():
    entry, _ = only(unit("Pike Squad", model("Pikeman", number=5), pick("Wagon", hull("Wagon"), points=40)))
    assert (entry.size, entry.transport.points) == (5, 40)


def test_a_lone_figure_and_a_walker_may_have_transports():
    pod = pick("Pod", hull("Pod", Capacity=1), points=30)
    for rider in (body("Strider"), hull("Strider", WS=3, S=5, I=3, A=2)):
        entry, _ = only(unit("Strider", rider, pod, points=70))
        assert (entry.points, entry.size, entry.transport.points) == (70, 1, 30)


def test_a_second_vehicle_is_a_unit_of_its_own():
    vehicles = [pick(name, hull(name), points=40) for name in ("Wagon", "Cart")]
    army, warnings = imported(unit("Pike Squad", troopers(10), *vehicles))
    assert summary(army) == [("Pike Squad", 60, 10), ("Wagon", 40, 1), ("Cart", 40, 1)]
    assert army.entries[1].slot is Slot.NONE
    assert "Cart of Pike Squad" in warnings


@pytest.mark.parametrize(
    "inside",
    [
        [model("Car", hull("Car"), number=3)],
        [pick("Car", hull("Car"), kind="unit")] * 3,
        [hull("Car"), model("Car", number=3)],
    ],
)
def test_vehicles_under_a_squadron_are_its_models(inside):
    entry, _ = only(unit("Car Squadron", *inside))
    assert (entry.size, entry.type, entry.transport) == (3, UnitType.VEHICLE, None)


@pytest.mark.parametrize("kind", ["unit", "upgrade"])
def test_a_platoon_is_several_units_in_one_slot(kind):
    command = pick("Command Squad", model("Ensign", body("Ensign"), points=20), troopers(4), kind=kind)
    wagon = pick("Wagon", hull("Wagon"), points=40)
    platoon = unit(
        "Pike Platoon",
        command,
        squad("Pike Squad", wagon, kind=kind),
        squad("Bow Squad", kind=kind),
        points=5,
    )
    army, _ = imported(platoon, platoon)
    assert summary(army) == 2 * [
        ("Command Squad", 49, 5),
        ("Pike Squad", 60, 10),
        ("Wagon", 40, 1),
        ("Bow Squad", 60, 10),
    ]
    assert [entry.platoon for entry in army.entries] == 3 * ["Pike Platoon"] + 3 * ["Pike Platoon 2"]
    assert slots_filled(army) == {Slot.TROOPS: 2}


def test_a_platoon_need_not_be_called_one():
    army, _ = imported(unit("Levy", squad("Pikemen"), pick("More", squad("Bowmen"))))
    assert summary(army) == [("Pikemen", 60, 10), ("Bowmen", 60, 10)]
    assert slots_filled(army) == {Slot.TROOPS: 1}


def test_squads_bought_as_one_entry_are_parted():
    army, _ = imported(unit("Pike Platoon", squad("Pike Squad", weapon("Fire Pot", 2, points=13), number=3)))
    assert summary(army) == [("Pike Squad", 66, 10), ("Pike Squad", 67, 10), ("Pike Squad", 60, 10)]


def test_a_platoons_officer_joins_its_command_squad():
    officer = model("Ensign", body("Ensign"), points=20)
    army, _ = imported(unit("Pike Platoon", officer, squad("Command Squad"), squad("Pike Squad")))
    assert [(entry.points, entry.size) for entry in army.entries] == [(80, 11), (60, 10)]


def test_teams_within_a_squad_are_not_a_platoon():
    team = pick("Gun Team", troopers(2), kind="unit")
    assert only(unit("Gun Squad", team, team, team))[0].size == 6


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_character_and_a_retinue_are_one_unit(wrapped):
    reeve = body("Reeve", W=3, Ld=9)
    guard = squad("Household", pick("Wagon", hull("Wagon"), points=40))
    figure = model("Reeve", reeve) if wrapped else reeve
    entry, _ = only(unit("Reeve", figure, weapon("Musket"), guard, slot="HQ", points=50))
    assert (entry.points, entry.platoon, entry.transport.points) == (110, None, 40)
    assert [(p.name, p.count, p.rules, len(p.weapons)) for p in entry.profiles] == [
        ("Reeve", 1, (Rule.CHARACTER,), 1),
        ("Pikeman", 10, (), 0),
    ]


def test_attendants_do_not_take_their_masters_stat_line():
    entry, _ = only(unit("Reeve", body("Reeve", W=3), model("Hound", number=2, points=10), slot="HQ"))
    assert [(p.name, p.count, p.W) for p in entry.profiles] == [("Reeve", 1, 3), ("Hound", 2, None)]


def test_a_table_of_damage_is_not_a_model():
    track = pick("Damage", line("Wounded", Remaining_W="1-3", T=5, A=1))
    assert only(unit("Ogre", body("Ogre"), track))[0].size == 1
