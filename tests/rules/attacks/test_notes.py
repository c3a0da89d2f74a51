from game.rules.model.actions import Shoot
from game.rules.odds.attack_forecast import forecast_fight, forecast_shot
from tests.rules.attacks.skirmish import Skirmish, blade, duel, gun, men, unit

SHOT = Shoot("A1", "D1")


def test_the_forecast_has_every_note_and_the_log_those_of_the_guns_fired_and_the_stats():
    rifle = gun(name="rifle", notes=("rending", "shred"))
    pistol = gun(name="pistol", range=6, notes=("loud",))
    targets = unit(
        men(1, notes=("T: 3(4)",)), at=(20, 20), notes=("Special rules: Stubborn", "Wargear: Drum")
    )
    game = Skirmish([unit(men(2, rifle, pistol), at=(20, 10))], [targets])
    assert forecast_shot(game.view, SHOT).notes == (
        "rifle: rending, shred",
        "pistol: loud",
        "D1: T: 3(4)",
        "D1: Special rules: Stubborn; Wargear: Drum",
    )
    assert [line.detail for line in game.shoot().lines("note")] == ["rifle: rending, shred; D1: T: 3(4)"]


def test_a_units_own_notes_alone_are_not_logged():
    game = Skirmish([unit(men(1, gun()), at=(20, 10), notes=("Stubborn",))], [unit(men(1), at=(20, 20))])
    assert not game.shoot().lines("note")


def test_a_combat_logs_only_the_weapons_of_models_in_contact():
    front, back = men(1, blade(name="axe", notes=("shred",))), men(1, blade(name="pike", notes=("long",)))
    ours = unit(front, back, at=[(20, 20), (20, 19)], foes=("D1",))
    game = Skirmish([ours], [unit(men(1), at=(20, 21), foes=("A1",))])
    assert forecast_fight(game.view, ["A1"]).notes == ("axe: shred", "pike: long")
    assert game.fight().lines("note")[0].detail == "axe: shred"
    assert game.lines("initiative")[0].text == "Initiative 3: A1 and D1"


def test_a_refusal_names_the_guns_only_where_their_reasons_differ():
    near = gun(name="pistol", range=6)
    alike = duel(men(1, near, gun(name="sling", range=6)), men(1))
    assert forecast_shot(alike.view, SHOT).faults == ("A1 cannot fire at D1: out of range (6″)",)
    unlike = duel(men(1, near, gun("heavy", name="cannon")), men(1), marks=["moved"])
    assert forecast_shot(unlike.view, SHOT).faults == (
        "A1 cannot fire cannon at D1: a heavy weapon cannot fire after moving",
        "A1 cannot fire pistol at D1: out of range (6″)",
    )


def test_a_unit_that_regrouped_is_told_that_this_counts_as_moving():
    game = duel(men(1, gun("heavy")), men(1), marks=["regrouped", "moved"])
    assert forecast_shot(game.view, SHOT).faults[0].endswith("after regrouping, which counts as moving")
