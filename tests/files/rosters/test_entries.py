import pytest

from game.armies.army import UnitType
from game.armies.profiles import Rule, Weapon, WeaponType
from game.armies.special_rules import Amount
from tests.files.rosters.builder import (
    body,
    gun,
    hull,
    imported,
    line,
    model,
    only,
    pick,
    troopers,
    unit,
    weapon,
)


def carried(entry):
    return sorted((p.name, p.count, sorted(weapon.name for weapon in p.weapons)) for p in entry.profiles)


def weapon_read(name="Gun", **cells):
    entry, warnings = only(unit("Reeve", body("Reeve"), weapon(name, **cells)))
    (read,) = entry.profiles[0].weapons
    return read, warnings


def test_characteristics_have_many_spellings():
    stats = line("Reeve", WS=5, BS=4, Strength=3, Toughness=6, W=2, I=1, A=7, LD=9, Save="3+")
    profile = only(unit("Reeve", stats))[0].profiles[0]
    read = [getattr(profile, stat) for stat in ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")]
    assert read == [5, 4, 3, 6, 2, 1, 7, 9, 3]
    for stats in (
        line("Car", Front=13, Side=12, Rear=9),
        line("Car", Front_Armour=13, Side_Armour=12, Rear_Armour=9),
    ):
        assert only(unit("Car", stats))[0].profiles[0].armour == (13, 12, 9)


@pytest.mark.parametrize(
    "stat, text, value",
    [("S", "4(8)", 4), ("Ld", "7(8)", 7), ("I", "odd", None)],
)
def test_a_guessed_stat_keeps_its_original(stat, text, value):
    entry, warnings = only(unit("Reeve", body("Reeve", **{stat: text})))
    assert getattr(entry.profiles[0], stat) == value
    assert entry.profiles[0].notes == (f"{stat}: {text}",)
    assert f"Reeve {stat}: {text} as {value or 'nothing'}" in warnings


@pytest.mark.parametrize(
    "text, saves",
    [("-", (None, None)), ("3", (3, None)), ("-/5+", (None, 5)), ("3/5+", (3, 5)), ("4++", (None, 4))],
)
def test_saves(text, saves):
    profile = only(unit("Reeve", body("Reeve", Sv=text, BS="-")))[0].profiles[0]
    assert (profile.Sv, profile.invulnerable, profile.BS, profile.notes) == (*saves, None, ())


def test_two_armour_values_are_read_as_the_first():
    profile = only(unit("Car", hull("Car", Front_Armor="14/11")))[0].profiles[0]
    assert (profile.armour, profile.notes) == ((14, 11, 9), ("front: 14/11",))


def test_a_blank_toughness_is_taken_from_a_comrade():
    entry, warnings = only(
        unit("Pikes", model("Corporal", body("Corporal")), model("Levy", body("Levy", T="")))
    )
    assert [profile.T for profile in entry.profiles] == [4, 4]
    assert "No Toughness" in warnings


def test_wargear_may_give_saves_but_its_text_stays_in_the_roster():
    plate = pick(
        "Fine Armour", line("Fine Armour", Description="Gives a 3+ armour save and a 5+ invulnerable save.")
    )
    entry, warnings = only(unit("Reeve", body("Reeve"), plate))
    assert (entry.profiles[0].Sv, entry.profiles[0].invulnerable) == (3, 5)
    assert "Fine Armour 3+" in warnings
    assert "Fine Armour 5+" in warnings
    assert "Gives" not in repr(entry)


@pytest.mark.parametrize(
    "cells, expected",
    [
        ({}, Weapon("Gun", WeaponType.RAPID_FIRE, 1, 20, 0, 3, 6)),
        (
            {"Range": 'G12-48"', "AP": "-", "Type": "Heavy 1/Blast"},
            Weapon("Gun", WeaponType.HEAVY, 1, 48, 12, 3, None, (Rule.BLAST, Rule.BARRAGE)),
        ),
        (
            {"Range": "Template", "Type": "Assault 1"},
            Weapon("Gun", WeaponType.ASSAULT, 1, None, 0, 3, 6, (Rule.TEMPLATE,)),
        ),
        (
            {"Type": "Heavy 2, Rattling", "Abilities": "Gets Hot!, Loud"},
            Weapon("Gun", WeaponType.HEAVY, 2, 20, 0, 3, 6, (Rule.GETS_HOT,), ("Rattling", "Loud")),
        ),
        ({"Range": "Melee", "S": "As User", "AP": "-", "Type": "-"}, Weapon("Gun", WeaponType.MELEE)),
    ],
)
def test_weapons_that_are_read_exactly(cells, expected):
    read, warnings = weapon_read(**cells)
    assert read == expected
    assert "Gun" not in warnings


@pytest.mark.parametrize(
    "cells, field, value, note",
    [
        ({"S": "X"}, "S", None, "S: X"),
        ({"AP": "D6"}, "AP", None, "AP: D6"),
        ({"AP": 0}, "AP", None, "AP: 0"),
        ({"Range": '< 18"'}, "range", 18, 'range: < 18"'),
        ({"Type": 'Heavy 1, Blast (3")'}, "rules", (Rule.BLAST,), 'Blast (3")'),
        ({"Range": "-", "Type": "Melee", "S": "odd", "AP": 3}, "rules", (Rule.POWER_WEAPON,), "S: odd"),
        ({"Range": "-", "Type": "Melee, Unwieldy", "S": "x2"}, "rules", (Rule.POWER_FIST,), "AP: 6"),
    ],
)
def test_a_guessed_weapon_keeps_its_original(cells, field, value, note):
    read, warnings = weapon_read(**cells)
    assert getattr(read, field) == value
    assert note in read.notes
    assert "Gun" in warnings


@pytest.mark.parametrize(
    "cells, field, value",
    [
        ({"Type": "Heavy D3"}, "variable_shots", Amount(dice=(3,))),
        ({"Type": "Assult 2"}, "shots", 2),
        ({"Type": "Assault 2A"}, "shots", 2),
        ({"Type": "Assault 1 Ord Blast"}, "rules", (Rule.BLAST,)),
        ({"Type": "Ordnance Blast"}, "rules", (Rule.ORDNANCE, Rule.BLAST)),
        ({"Range": "12'"}, "range", 12),
        ({"Range": "Unlimited"}, "range", 1000),
        ({"S": "User x2"}, "variable_S", Amount(stat="S", times=2)),
        ({"S": "D6+2"}, "variable_S", Amount(2, (6,))),
        ({"S": "S+9"}, "S", 10),
        ({"Range": "Melee", "Type": "Melee", "S": "User +2", "AP": "-"}, "variable_S", Amount(2, stat="S")),
    ],
)
def test_rolled_borrowed_and_misspelt_figures_of_weapons(cells, field, value):
    read, _ = weapon_read(**cells)
    assert (getattr(read, field), read.notes) == (value, ())


def test_rolled_added_and_bracketed_stats():
    stats = body("Reeve", S="D6", T="4(5)", A="2+1")
    profile = only(unit("Reeve", stats))[0].profiles[0]
    assert (profile.variable_S, profile.T, profile.outright_T, profile.A) == (Amount(dice=(6,)), 5, 4, 3)
    assert profile.notes == ()


def test_brackets_that_a_walkers_fists_explain_leave_no_note():
    claws = weapon("Claws", Range="Melee", Type="Melee", S="User x2", AP="-")
    entry, _ = only(unit("Strider", hull("Strider", WS=3, S="4(8)", I=3, A="2(3)"), claws))
    profile = entry.profiles[0]
    assert (profile.S, profile.A, profile.notes, entry.rules) == (4, 2, (), (Rule.TWO_HAND_WEAPONS,))


def test_a_crew_has_a_model_for_each_stat_line_and_one_gun():
    crew = model("Gun Crew", body("Hand"), body("Hand"), body("Hand"), number=2)
    entry, _ = only(unit("Gun Battery", crew, weapon("Falconet", Type="Heavy 1")))
    assert carried(entry) == [("Gun Crew", 2, ["Falconet"]), ("Gun Crew", 4, [])]


def test_a_special_weapon_does_not_go_to_a_sergeant_with_the_troopers_stat_line():
    sergeant = model("Sergeant", body("Pikeman"))
    entry, _ = only(unit("Pike Squad", sergeant, troopers(4), weapon("Fire Pot", points=5)))
    assert ("Pikeman", 1, ["Fire Pot"]) in carried(entry)


def test_a_walkers_fist_strikes_at_its_own_initiative():
    claw = weapon("Claw", Range="Melee", Type="Melee", S="User x2")
    entry, _ = only(unit("Strider", hull("Strider", WS=3, S=5, I=3, A=2), claw))
    assert entry.profiles[0].weapons[0].rules == (Rule.WALKER_FIST,)


def test_a_childs_number_is_for_the_whole_group():
    entry, _ = only(
        unit("Pikes", model("Pikeman", body("Pikeman"), weapon("Musket", 4), weapon("Dart", 8), number=4))
    )
    assert carried(entry) == [("Pikeman", 4, ["Dart", "Dart", "Musket"])]


def test_special_weapons_go_to_different_troopers():
    corporal = model("Corporal", body("Corporal", Ld=8))
    specials = weapon("Fire Pot", points=6, Type="Assault 1"), weapon("Falconet", points=10, Type="Heavy 1")
    entry, warnings = only(unit("Pike Squad", corporal, troopers(9), *specials, weapon("Musket", 7)))
    assert carried(entry) == [
        ("Corporal", 1, []),
        ("Pikeman", 1, ["Falconet"]),
        ("Pikeman", 1, ["Fire Pot"]),
        ("Pikeman", 7, ["Musket"]),
    ]
    assert "Fire Pot in Pike Squad" in warnings


def test_a_free_weapon_listed_once_is_issued_to_those_who_lack_the_like():
    corporal = model("Corporal", body("Corporal", Ld=8), weapon("Blunderbuss"))
    issue = pick("Standard kit", weapon("Musket"), weapon("Flintlock", Type="Pistol"), pick("Frag Grenades"))
    entry, _ = only(unit("Pike Squad", corporal, troopers(9), issue, weapon("Fire Pot", points=6)))
    assert carried(entry) == [
        ("Corporal", 1, ["Blunderbuss", "Flintlock"]),
        ("Pikeman", 1, ["Fire Pot", "Flintlock"]),
        ("Pikeman", 8, ["Flintlock", "Musket"]),
    ]
    assert entry.rules == (Rule.FRAG_GRENADES,)


def test_a_free_weapon_in_an_armed_squad_is_one_models():
    entry, _ = only(unit("Pike Squad", troopers(5), weapon("Fire Pot", Type="Assault 1"), weapon("Musket")))
    assert carried(entry) == [("Pikeman", 1, ["Fire Pot"]), ("Pikeman", 4, ["Musket"])]


def test_a_vehicle_keeps_every_mode_of_a_weapon():
    launcher = pick("Launcher", gun("Launcher (shot)", S=4), gun("Launcher (ball)", S=8))
    entry, _ = only(unit("Car", hull("Car"), launcher, pick("2x Swivel", gun("Swivel"))))
    assert carried(entry) == [("Car", 1, ["Launcher (ball)", "Launcher (shot)", "Swivel", "Swivel"])]
    assert [weapon.mode_of for weapon in entry.profiles[0].weapons] == ["Launcher", "Launcher", "", ""]


def test_close_combat_wargear_needs_no_stat_line():
    gear = (
        pick("Power Fist"),
        weapon("Flintlock", Type="Pistol"),
        pick("Melta Bombs"),
        pick("Frag and Krak Grenades"),
    )
    entry, _ = only(unit("Reeve", body("Reeve"), *gear))
    assert entry.profiles[0].weapons[0] == Weapon("Power Fist", WeaponType.MELEE, rules=(Rule.POWER_FIST,))
    assert set(entry.rules) == {
        Rule.TWO_HAND_WEAPONS,
        Rule.MELTA_BOMBS,
        Rule.FRAG_GRENADES,
        Rule.KRAK_GRENADES,
    }


def test_what_is_not_applied_is_named_in_the_notes():
    entry, warnings = only(
        unit("Pikes", troopers(), pick("Drum", points=5), rules=["Fearless", "Tea-drinkers"])
    )
    assert entry.rules == (Rule.FEARLESS,)
    assert entry.notes == ("Special rules: Tea-drinkers", "Wargear: Drum")
    assert "Paid for, but only a note that the players must apply: Drum" in warnings


@pytest.mark.parametrize(
    "choice, kind, millimetres",
    [
        (unit("Pikes", troopers()), UnitType.INFANTRY, 25),
        (unit("Ogres", model("Ogre", body("Ogre", W=3), number=3)), UnitType.INFANTRY, 40),
        (unit("Drake", body("Drake", T=6, W=4)), UnitType.MONSTER, 60),
        (unit("Drake", body("Drake", Unit_Type="Monstrous Creature")), UnitType.MONSTER, 60),
        (unit("Reeve", body("Reeve"), pick("Terminator Honours", points=9)), UnitType.INFANTRY, 25),
        (unit("Leapers", troopers(), pick("Jump Packs", points=40)), UnitType.JUMP, 25),
        (unit("Leaper", body("Leaper", Unit_Type="Jump Infantry (Character)")), UnitType.JUMP, 25),
        (unit("Bike Squad", troopers()), UnitType.BIKE, 50),
        (unit("Outrider", body("Outrider", T="4(5)")), UnitType.INFANTRY, 25),
        (unit("Swifts", troopers(), tags=["Jetbike"]), UnitType.JETBIKE, 32),
        (unit("Lancers", troopers(), tags=["Cavalry"]), UnitType.CAVALRY, 50),
        (unit("Beast Master", body("Beast Master")), UnitType.INFANTRY, 25),
        (unit("Strider", hull("Strider", WS=3)), UnitType.WALKER, 60),
        (unit("Wagon", hull("Wagon")), UnitType.VEHICLE, 114),
        (unit("Fort", hull("Fort", Front_Armor=14)), UnitType.VEHICLE, 171),
        (unit("Wagon", line("Wagon", T=7, W=10, OC=2), tags=["Vehicle"]), UnitType.VEHICLE, 114),
    ],
)
def test_types_and_bases(choice, kind, millimetres):
    entry, _ = only(choice)
    assert (entry.type, round(entry.profiles[0].base.length * 25.4)) == (kind, millimetres)


def test_vehicle_rules_come_from_its_type_and_not_its_slot():
    plain = unit("Car", hull("Car", Type="Tank, Open-topped"), pick("Smoke Launchers"), slot="Fast Attack")
    assert set(only(plain)[0].rules) == {Rule.TANK, Rule.OPEN_TOPPED, Rule.SMOKE}
    assert set(only(unit("Kite", hull("Kite", Front_Armor=10), rules=["Fast", "Skimmer"]))[0].rules) == {
        Rule.FAST,
        Rule.SKIMMER,
    }


def test_a_squads_leader_is_not_a_character():
    corporal = model("Corporal", body("Corporal", Unit_Type="Infantry (Character)"), tags=["Character"])
    entry, _ = only(unit("Command Squad", corporal, troopers(4), slot="HQ"))
    assert not any(owner.rules for owner in (entry, *entry.profiles))


def test_ord_blast_after_another_type_is_only_the_size_of_the_marker():
    read, _ = weapon_read(Type="Heavy 1 Ord Blast")
    assert [rule.name for rule in read.special_rules] == ["large blast"]


@pytest.mark.parametrize(("name", "kept"), [("Pikeman", []), ("Biker", ["Musket"])])
def test_a_trooper_on_foot_gives_up_his_gun_for_a_special_weapon(name, kept):
    specials = weapon("Bombard", points=9, Type="Heavy 1"), weapon("Torch", points=4, Type="Assault 1")
    entry, _ = only(
        unit("Levy", troopers(5, name), weapon("Musket", 5), weapon("Dag", 5, Type="Pistol"), *specials)
    )
    assert carried(entry) == [
        (name, 1, ["Bombard", "Dag", *kept]),
        (name, 1, ["Dag", *kept, "Torch"]),
        (name, 3, ["Dag", "Musket"]),
    ]


def test_a_gun_that_only_a_rule_names_is_given_or_warned_of():
    def reeve(*more):
        suit = pick("Bog Suit", points=9, rules={"Bog Suit": "Its wearer is armed with a musket."})
        return unit("Reeve", body("Reeve"), suit, *more, slot="HQ")

    levy = unit("Levy", troopers(5), weapon("Musket", 5))
    assert carried(imported(reeve(), levy)[0].entries[0]) == [("Reeve", 1, ["Musket"])]
    better = imported(reeve(weapon("Long Musket")), levy)[0]
    assert carried(better.entries[0]) == [("Reeve", 1, ["Long Musket"])]
    assert "so it is not given: musket of Reeve" in only(reeve())[1]


def test_a_gun_whose_text_says_that_it_jams_does_so():
    read, warnings = weapon_read(
        Type="Heavy 3", Abilities="If its dice show a triple 1, the gun jams for good."
    )
    (rule,) = read.special_rules
    assert [[swap.to for swap in effect.swaps] for effect in rule.effects] == [[("jams",)]]
    assert "does not apply" not in warnings
