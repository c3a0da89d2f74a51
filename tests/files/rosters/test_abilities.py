"""A roster's rules and wargear become stats, library rules, rules of the army's own, or notes."""

import pytest

from game.armies.fielding import fielded
from game.armies.profiles import Rule
from game.armies.stat_lines import model_figures, unapplied_rules
from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from tests.files.rosters.builder import body, gun, imported, only, pick, unit, weapon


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
