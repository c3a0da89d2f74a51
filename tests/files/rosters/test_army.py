import pytest

from game.armies.army import Slot
from game.files.rosters import read_roster
from tests.files.rosters.builder import body, imported, line, model, only, pick, saved, troopers, unit, weapon


def test_a_cost_covers_its_number_and_leaves_out_its_children():
    entry, _ = only(unit("Pikes", troopers(10, points=60), weapon("Musket", 10, points=15.5), points=5))
    assert entry.points == 80.5


def test_costs_that_are_rolled_up_are_not_counted_twice():
    wagon = pick("Wagon", pick("Ram", points=5), points=45, tags=["Dedicated Transport"])
    army, warnings = imported(unit("Pikes", troopers(10), wagon, points=110), declared=110)
    assert [entry.points for entry, _ in army.in_order()] == [65, 45]
    assert "include the options" in warnings


def test_a_stale_total_is_a_warning():
    army, warnings = imported(unit("Pikes", troopers(10)), declared=480)
    assert army.points == 60
    assert "declares 480 points, but holds 60" in warnings


@pytest.mark.parametrize("name", ["pts", " Pts", "POINTS", "Point(s)"])
def test_the_cost_has_many_names(name):
    data = saved(unit("Pikes", troopers(10))).replace(b'"pts"', f'"{name}"'.encode())
    assert read_roster(data, "levy.ros")[0].points == 60


def test_a_roster_without_points_says_so():
    army, warnings = read_roster(saved(unit("Pikes", troopers(10))).replace(b'"pts"', b'"CP"'), "levy.ros")
    assert army.points == 0
    assert any("no costs in points" in warning for warning in warnings)


def test_a_discount_comes_off_the_dearest_unit():
    army, warnings = imported(
        unit("Few", troopers(2), pick("Rusty", points=-2)),
        unit("Many", troopers(10)),
        pick("Rebate", points=-3),
        unit("Paid to come", troopers(1), points=-10),
    )
    assert [(e.name, e.points) for e in army.entries] == [("Few", 10), ("Many", 53), ("Paid to come", 0)]
    assert "Rebate (-3); Paid to come (-4)" in warnings


def test_settings_are_not_units_but_anything_priced_is():
    army, warnings = imported(
        unit("Game type", pick("Open"), slot="Configuration"),
        pick("Barrage", slot="Heavy Support", points=75),
        pick("Doctrine", pick("Sharp eyes", points=10), slot="Configuration"),
    )
    assert [(e.name, e.points, e.size) for e in army.entries] == [("Barrage", 75, 1), ("Doctrine", 10, 1)]
    assert not army.entries[0].profiles[0].has_stats
    assert "No stat line, so players enter the results of attacks: Barrage; Doctrine" in warnings


@pytest.mark.parametrize(
    "primary, others, slot, warned",
    [
        (" Troops: ", ["Compulsory Troops"], Slot.TROOPS, False),
        ("Elite", ["Troops"], Slot.ELITES, False),
        ("FAST ATTACK", ["Transport"], Slot.FAST_ATTACK, False),
        ("Compulsory Troops", ["Heavy Support"], Slot.HEAVY_SUPPORT, False),
        ("Compulsory Troops", [], Slot.NONE, True),
        ("Dedicated Transport", ["Troops"], Slot.NONE, False),
        ("No Force Org", [], Slot.NONE, False),
        ("Super-Heavy", [], Slot.NONE, True),
        (None, [], Slot.NONE, True),
        ("Battleline", [], Slot.TROOPS, True),
        ("High Command", [], Slot.HQ, True),
    ],
)
def test_slots(primary, others, slot, warned):
    entry, warnings = only(unit("Pikes", troopers(), slot=primary, tags=others))
    assert entry.slot is slot
    assert ("five slots" in warnings) is warned


def test_names_are_tidied_and_the_players_own_come_first():
    army, _ = imported(
        unit("  Pike   Squad , Compulsory", troopers()),
        unit("Pike Squad", model("Corporal", body("Corporal"), custom="Old Tam"), custom="The Stubborn"),
    )
    assert [entry.name for entry in army.entries] == ["Pike Squad", "The Stubborn"]
    assert army.entries[1].notes == ("Bought as Pike Squad",)
    assert army.entries[1].profiles[0].name == "Old Tam"


@pytest.mark.parametrize(
    "stats",
    [
        {"M": '6"', "WS": "3+", "BS": "4+", "S": 3, "T": 3, "W": 1, "A": 1, "Ld": 6, "Save": "5+"},
        {"M": '6"', "T": 3, "SV": "4+", "W": 1, "LD": "7+", "OC": 2},
        {
            "M": 7,
            "WS": 4,
            "BS": 3,
            "S": 3,
            "T": 4,
            "W": 1,
            "I": 4,
            "A": 1,
            "LD": 7,
            "CL": 7,
            "WP": 7,
            "IN": 7,
            "SAV": "3+",
        },
        {"Skill": "4+", "Toughness": 6, "Attack": 3, "Armour": "3+"},
    ],
)
def test_later_editions_give_models_and_points_without_stats(stats):
    trooper = pick(
        "Pikeman", line("Pikeman", **stats), weapon("Musket", 5, 10, AP=-1, D=1), number=5, points=30
    )
    entry, warnings = only(unit("Pikes", trooper))
    (profile,) = entry.profiles
    assert (entry.slot, entry.points, entry.size) == (Slot.TROOPS, 40, 5)
    assert (profile.T, profile.Ld, profile.weapons) == (None, None, ())
    assert entry.notes == ("Wargear: Musket",)
    assert "stats are not used" in warnings


def test_guesses_of_one_kind_share_a_warning():
    _, warnings = read_roster(
        saved(*(pick(f"Mine {n}", points=5, slot="Elites") for n in range(25))), "levy.ros"
    )
    (warning,) = [warning for warning in warnings if "Mine" in warning]
    assert warning.endswith("Mine 18; Mine 19 and 5 more")
