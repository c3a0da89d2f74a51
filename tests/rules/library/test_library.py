"""Every rule of the bundled library, with dictated dice."""

from collections import Counter

import pytest
import yaml

from game.armies.describe_rules import describe_effect
from game.armies.special_rules import Arrival
from game.bundled import ASSETS
from game.files.special_rules.definitions import rule_key
from game.files.special_rules.library import bundled_library
from game.files.yaml import parse_values
from game.rules.attacks.wounds_and_vehicle_damage import VehicleDamage
from game.rules.model.actions import Damage
from tests.rules.attacks.skirmish import Skirmish, gun, hulls, men, unit
from tests.rules.library.cases import CASES
from tests.rules.library.trials import Trial

FILES = {
    path.name: yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["special rules"]
    for path in (ASSETS / "special-rules").glob("*.yaml")
}
ARRIVALS = {
    "deep strike": Arrival("deep strike"),
    "infiltrators": Arrival("infiltrate"),
    "summoned": Arrival("deep strike", always=True, beside="icon"),
    "teleport homer": Arrival("deep strike", beside="teleport homer", drifts=False),
    "swooping hawk wings": Arrival("deep strike", always=True),
    "operate behind enemy lines": Arrival("enemy edge", always=True),
    "polymorphine": Arrival("deep strike", always=True, drifts=False),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.rule}: {case.steps}")
def test_a_rule_does_what_it_says(case):
    def seen(rules, **changes):
        trial = Trial(rules, case.steps, **case.scene | changes)
        return {name: trial.measure(name) for name in case.expected}

    assert seen([case.rule]) == case.expected
    if case.matters:
        assert seen([]) != case.expected
        if "reach" in case.scene:
            assert seen([case.rule], reach=case.scene["reach"] + 1.1) != case.expected


@pytest.mark.parametrize("name", ARRIVALS)
def test_a_way_to_arrive(name):
    assert [effect.arrive for effect in bundled_library().find(name).effects] == [ARRIVALS[name]]


@pytest.mark.parametrize(("rules", "firing"), [([], 5), (["fire points"], 7)])
def test_fire_points(rules, firing):
    carrier, riders = unit(hulls(rules=rules), at=(20, 10)), unit(men(10, gun()), at=(5, 5), aboard="A1")
    game = Skirmish([carrier, riders], [unit(men(1), at=(20, 20))]).shoot("A2")
    assert game.question.dice == firing


@pytest.mark.parametrize(("rules", "left"), [([], 0), (["bailin' out"], 2)])
def test_bailing_out(rules, left):
    carrier, riders = unit(hulls(), at=(20, 10)), unit(men(3, rules=rules), at=(5, 5), aboard="A1")
    game = Skirmish([carrier, riders], [], first=VehicleDamage("A1", 0, Damage.DESTROYED))
    game.dice("to_wound", 4, 5, 6)
    if rules:
        game.remove(0)
    assert len(game["A2"].living) == left


def test_a_large_blast_rolls_to_hit_and_covers_five_inches():
    # Aimed at the middle base, the 5″ marker covers all three whole. A 3″ one would only touch the outer two.
    targets = unit(men(3), at=[(18.2, 20), (20, 20), (21.8, 20)])
    game = Skirmish([unit(men(1, gun(rules=["large blast"])), at=(20, 10))], [targets]).shoot()
    game.dice("to_hit", 6)
    assert (game.question.purpose, game.question.dice) == ("to_wound", 3)


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("slippery", "move through cover"),
        ("distract", None),
        ("righteous fury", None),
        ("powr of the waaagh", None),
    ],
)
def test_a_name_is_not_taken_for_a_rule_that_means_something_else(spelling, name):
    assert getattr(bundled_library().find(spelling), "name", None) == name


def test_a_double_on_a_psychic_test_warns_of_its_perils():
    for dice, is_perilous in (("11", True), ("66", True), ("33", False)):
        reminded = Trial(["hammerhand"], "fight", dice={"rule": dice}).reminded
        assert (("perils of the warp", "wounds") in reminded) == is_perilous


def test_no_rule_lacks_a_case():
    """The rules about moving, and about the dark, have theirs with the tests of movement and of night."""
    tested = {case.rule for case in CASES if case.matters} | {
        *ARRIVALS,
        "fire points",
        "bailin' out",
        "large blast",
        *("searchlight", "night vision", "stealth suit"),
        *("mine sweeper", "psychic shot"),  # These are tested with the reminders.
    }
    assert {name for file, rules in FILES.items() if file != "2-movement.yaml" for name in rules} == tested


def test_every_rule_is_described_and_each_spelling_names_one_rule():
    spellings = Counter()
    for name, rule in (pair for rules in FILES.values() for pair in rules.items()):
        assert bundled_library().find(name).about.endswith("."), name
        assert not parse_values.rule(name), name
        spellings.update({rule_key(str(text)) for text in (name, *rule.get("also", ()))})
    assert [key for key, count in spellings.items() if count > 1] == []


def test_every_effect_can_be_put_into_words():
    for rule in bundled_library().rules():
        assert all(describe_effect(effect).endswith(".") for effect in rule.effects), rule.name
