"""A roster's rules and wargear become stats, library rules, rules of the army's own, or notes."""

import pytest

from game.armies.fielding import fielded
from game.armies.profiles import Rule
from game.armies.stat_lines import model_figures, unapplied_rules
from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from tests.files.rosters.builder import body, gun, imported, only, pick, troopers, unit, weapon


def reeve(*gear, rules=(), **stats):
    army, warnings = imported(unit("Reeve", body("Reeve", **stats), *gear, rules=rules))
    assert parse_army(army_text(army), "levy.yaml").army == army
    return fielded(army.entries[0], army), warnings


def figure(entry, stat):
    return model_figures(entry, entry.profiles[0])[stat]


def names(owner):
    return [rule.name for rule in owner.special_rules]


def test_a_rule_that_the_library_has_is_the_librarys():
    entry, warnings = reeve(rules={"Hit & Run": "It may move out of a combat by 3D6 inches."})
    assert [(rule.name, rule.definition) for rule in entry.special_rules] == [("hit and run", "")]
    assert not entry.notes and "library" not in warnings


def test_a_library_name_with_another_meaning_is_not_applied():
    entry, warnings = reeve(rules={"Feel No Pain": "It hums a cheerful tune to its friends all day."})
    assert (names(entry), entry.notes) == ([], ("Special rules: Feel No Pain",))
    assert "so its rule is not used: Feel No Pain" in warnings


def test_a_library_name_with_other_figures_is_warned_of():
    entry, warnings = reeve(rules={"Synapse": 'Friends within 18" of it pass their Morale tests.'})
    assert names(entry) == ["synapse"]
    assert "gives other figures: Synapse (it uses 12″)" in warnings


@pytest.mark.parametrize("name", ["Extra Attack", "Eel Grease"])
def test_a_bonus_is_added_if_it_was_bought_and_not_if_the_stat_line_has_it(name):
    rule = {name: "Its owner gains +1 Attack."}
    assert figure(reeve(pick(name, rules=rule, points=10), A=2)[0], "A") == 3
    assert figure(reeve(rules=rule, A=2)[0], "A") == 2


def test_a_second_blade_that_the_stat_line_adds_is_not_added_again():
    printed, _ = reeve(rules=["Additional Close Combat Weapon"], A="2+1")
    assert (figure(printed, "A"), printed.rules) == (3, ())
    assert reeve(rules=["Additional Close Combat Weapon"], A=2)[0].rules == (Rule.TWO_HAND_WEAPONS,)


def test_the_rules_of_a_bomb_or_a_gun_are_not_their_bearers():
    bombs = pick("Melta Bombs", gun("Melta Bombs", Range="-", Type="Melee"), rules=["Instant Death"])
    entry, _ = reeve(bombs, gun("Musket", Type="Heavy 1, Rending"), rules=["Rending"])
    assert (entry.rules, names(entry)) == ((Rule.MELTA_BOMBS,), [])
    assert names(entry.profiles[0].weapons[0]) == ["rending"]


def test_a_rule_of_claws_does_not_work_for_the_bearers_gun():
    entry, _ = reeve(weapon("Musket"), pick("Rending Claws", points=5))
    assert [names(owner) for owner in (entry, *entry.profiles[0].weapons)] == [[], [], ["rending"]]


@pytest.mark.parametrize(
    "text",
    [
        "It never has a 4+ invulnerable save.",
        "It has a 4+ invulnerable save against arrows.",
        "This requires a psychic test. It gains a 4+ invulnerable save.",
    ],
)
def test_a_save_that_is_denied_or_not_always_there_is_not_given(text):
    entry, _ = reeve(rules={"Mist": text})
    assert figure(entry, "invulnerable") is None
    assert entry.notes == ("Special rules: Mist",)


@pytest.mark.parametrize(
    "name, text",
    [
        ("Kettle", "Unlike other kettles, it does not overheat."),
        ("Rattle", "It never causes a pinning test."),
        ("Melta Lamp", "It does not count as a melta weapon."),
    ],
)
def test_text_that_denies_a_weapon_rule_does_not_give_it(name, text):
    assert reeve(weapon(name, Abilities=text))[0].profiles[0].weapons[0].rules == ()


def test_a_second_save_that_a_rule_calls_cover_is_not_invulnerable():
    entry, _ = reeve(rules={"Spray": "Riders have a 5+ cover save."}, Sv="6+/5+")
    assert figure(entry, "invulnerable") is None
    assert entry.special_rules[0].effects[0].changes[0].figure == "cover save"


@pytest.mark.parametrize(
    "text, when",
    [
        ("At the start of the levy's turn, toss a coin: heads, it naps.", "start of own turn"),
        ("At the end of the enemy's Shooting phase it counts its arrows.", "end of enemy shooting"),
        ('It may fire "wide", for half {damage}: # see below.', "shooting"),
        ("In close combat its foes slip on eels.", "fighting"),
        ("It sings before each Morale test.", "testing morale"),
        ("If it fails a Morale test, it hides in a barrel.", "failing morale"),
        ("It may be deployed in a pond.", "deployment"),
        ("If the reeve is killed, the pond drains.", "on death"),
    ],
)
def test_an_unknown_rule_is_a_reminder_at_the_moment_that_its_text_names(text, when):
    entry, _ = reeve(rules={"Odd, Very": text})
    (rule,) = entry.special_rules
    assert [(effect.when, effect.text) for effect in rule.effects] == [(when, text)]
    assert (rule.name, entry.notes) == ("odd, very", ())


def test_a_weapons_unread_text_is_a_reminder_on_it():
    entry, _ = reeve(weapon("Kettle", Abilities="It may overheat. On Tuesdays it sings to the foe."))
    (kettle,) = entry.profiles[0].weapons
    assert kettle.rules == (Rule.GETS_HOT,)
    assert [(e.when, e.text) for e in kettle.special_rules[0].effects] == [
        ("shooting", "On Tuesdays it sings to the foe.")
    ]


def test_own_rules_do_not_take_each_others_names_or_a_built_in_one():
    texts = ["It charges uphill.", "It charges downhill."]
    army, _ = imported(*(unit("Reeve", body("Reeve"), rules={"Fast": text}) for text in texts))
    assert [names(entry) for entry in army.entries] == [["fast (roster)"], ["fast (roster 2)"]]
    assert parse_army(army_text(army), "levy.yaml").army == army


def test_each_note_is_listed_as_unapplied_by_its_own_name():
    army, _ = imported(unit("Reeve", body("Reeve"), pick("Drum"), rules=["Sly", "Damp"]))
    assert unapplied_rules(army.entries[0], army) == ["sly", "damp", "drum"]


def test_a_weapon_takes_the_rule_of_its_family_only_if_its_text_agrees():
    def rules_of(text):
        return names(
            only(unit("Reeve", body("Reeve"), weapon("Sun Lance", Abilities=text)))[0].profiles[0].weapons[0]
        )

    assert rules_of("No armour is worth more than 12 to this gun.") == ["lance"]
    assert rules_of("-") == []


@pytest.mark.parametrize(
    "name, text",
    [
        ("Hit and Run", 'It may always move a further 5" when others assault.'),
        ("Tank Hunters", "It rolls again, if it likes, for damage to the armour of carts."),
    ],
)
def test_a_library_rule_that_works_in_another_way_is_not_applied(name, text):
    entry, warnings = reeve(rules={name: text})
    assert all(rule.definition for rule in entry.special_rules)
    assert f"so its rule is not used: {name}" in warnings


def test_a_limit_on_the_foes_save_is_not_the_bearers_save():
    assert figure(reeve(rules={"Cleaver": "It allows a maximum armour save of 4+."})[0], "Sv") == 5


def test_a_bonus_that_the_librarys_rule_lacks_is_added():
    suit = pick(
        "Artificer Armour", rules={"Artificer Armour": "It gives a 2+ armour save and +1 Attack."}, points=9
    )
    entry, _ = reeve(suit)
    assert (figure(entry, "Sv"), figure(entry, "A")) == (2, 2)


def test_a_bonus_that_is_taken_as_included_is_warned_of():
    assert "include these bonuses: Eel Grease (T)" in reeve(rules={"Eel Grease": "It has +1 Toughness."})[1]


def test_a_rule_may_make_the_printed_save_invulnerable():
    assert figure(reeve(rules={"Luck": "The reeve's save is invulnerable."})[0], "invulnerable") == 5


def test_a_further_blow_is_not_a_second_hand_weapon():
    sting = weapon(
        "Sting", Range="Melee", Type="Melee", Abilities="It makes one automatic hit in close combat."
    )
    entry, _ = reeve(sting, weapon("Flintlock", Type="Pistol"))
    assert (entry.rules, names(entry)) == ((), ["sting"])
    assert entry.special_rules[0].effects[0].text.endswith("(S 3, AP 6)")


def test_a_weapons_name_and_strength_may_hold_rules():
    (dart,) = reeve(weapon("Master Crafted Dart", S="3+"))[0].profiles[0].weapons
    changes = [change for rule in dart.special_rules for effect in rule.effects for change in effect.changes]
    assert [(change.figure, change.amount.number) for change in changes] == [("to wound", 3)]
    assert "master-crafted" in names(dart)


def test_rules_may_say_how_models_are_grouped():
    battery = unit(
        "Gun Battery",
        body("Hand"),
        weapon("Falconet", 2, 40, Type="Heavy 1"),
        rules={"Carriage": "It has two crew."},
    )
    assert only(battery)[0].size == 4
    squads = [unit("Levy Squad", troopers(5)) for _ in range(2)]
    assert (
        only(unit("Levy Platoon", *squads, rules={"Herd": "All squads fight as a single unit."}))[0].size
        == 10
    )


def test_a_library_reminder_keeps_its_conditions_under_another_spelling():
    entry, _ = reeve(rules={"Artificier": "At the start of the Assault phase it may whittle a small friend."})
    assert [each.kind for each in entry.special_rules[0].effects[0].conditions] == ["engaged"]


def test_a_gun_that_is_named_for_a_psychic_test_takes_one():
    entry, _ = reeve(weapon("Kettle (Psychic Test)"))
    assert [rule.name for rule in entry.profiles[0].weapons[0].special_rules] == ["psychic shot"]
