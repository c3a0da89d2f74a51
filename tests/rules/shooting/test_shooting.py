import pytest

from game.rules.model.actions import RemoveCasualties, SetStatus, Shoot
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status
from game.rules.shooting.legality import can_shoot, shoot_faults
from tests.rules.attacks.skirmish import Skirmish, duel, gun, hulls, men, unit
from tests.rules.scenes import piece


def test_an_ordinary_attack_from_order_to_casualties():
    game = duel(men(4, gun()), men(5, Sv=5)).shoot()
    assert game.question.follows
    game.dice("to_hit", 4, 6, 3, 5).dice("to_wound", 3, 2, 6)
    assert game.question.side is Side.DEFENDER
    game.dice("save", 5, 4).remove(3)
    assert game.wounds("D1") == [1, 1, 1, 0, 1]
    dice = [(e.kind, e.unit, e.target, e.dice, e.needs, e.passed) for e in game.state.log if e.dice]
    assert dice == [
        ("to_hit", "A1", "D1", (4, 6, 3, 5), 4, 3),
        ("to_wound", "A1", "D1", (3, 2, 6), 3, 2),
        ("save", "A1", "D1", (5, 4), 5, 1),
    ]
    assert game.state.log[0].kind == "shoot"
    assert "already shot" in game.refuses()


@pytest.mark.parametrize(
    ("kind", "shots", "gap", "moved", "ready", "dice", "steady"),
    [
        ("rapid fire", 1, 12, False, False, 2, True),
        ("rapid fire", 1, 12.01, False, False, 1, False),
        ("rapid fire", 1, 24, False, False, 1, False),
        ("rapid fire", 1, 24.01, False, False, 0, False),
        ("rapid fire", 1, 12, True, False, 1, False),
        ("rapid fire", 1, 12.01, True, False, 0, False),
        ("rapid fire", 1, 5, False, True, 1, False),
        ("pistol", 1, 20, False, False, 2, True),
        ("pistol", 1, 20, True, False, 1, False),
        ("pistol", 1, 5, False, True, 1, False),
        ("assault", 3, 24, False, False, 3, False),
        ("assault", 3, 24, True, False, 3, False),
        ("heavy", 3, 24, False, False, 3, True),
        ("heavy", 3, 5, True, False, 0, False),
        ("heavy", 3, 5, False, True, 0, False),
    ],
)
def test_weapon_types(kind, shots, gap, moved, ready, dice, steady):
    game = duel(men(1, gun(kind, shots)), men(1), gap, marks=["moved"] * moved)
    if dice:
        assert game.shoot(ready_to_assault=ready).question.dice == dice
        assert (Mark.FIRED_STEADY in game["A1"].marks) == steady
    else:
        assert "cannot fire at D1" in game.refuses(ready_to_assault=ready)


def test_a_unit_falling_back_shoots_as_if_moving():
    assert duel(men(1, gun("pistol")), men(1), marks=["falling back"]).shoot().question.dice == 1


def test_each_model_needs_its_own_range_and_sight():
    firers = unit(men(3, gun(range=12)), at=[(20, 10), (20, 8), (30, 16)])
    game = Skirmish([firers], [unit(men(1), at=(20, 22))], [piece("rocks", 25, 15, 26, 25)])
    assert game.shoot().question.dice == 1


def test_a_refusal_says_first_what_stops_the_guns_that_are_in_range():
    firers = unit(men(2, gun(range=12, S=3)), at=[(20, 2), (20, 10)])
    game = Skirmish([firers], [unit(hulls(), at=(20, 22))])
    first, second = shoot_faults(game.view, Shoot("A1", "D1"))
    assert first.endswith("cannot harm D1") and second.endswith("out of range (12″)")


def test_range_and_sight_must_be_to_the_same_model():
    targets = unit(men(2), at=[(20, 20), (40, 10)])
    game = Skirmish([unit(men(1, gun(range=12)), at=(20, 10))], [targets], [piece("rocks", 15, 14, 25, 15)])
    assert "line of sight blocked by the rocks" in game.refuses()
    assert not can_shoot(game.view, game["A1"])


def test_a_model_fires_only_its_best_gun():
    game = duel(men(1, gun(S=2, name="weak"), gun(S=6, name="strong")), men(1)).shoot()
    assert game.lines("shoot")[0].detail == "1 × strong"


def test_every_reason_is_given():
    game = Skirmish([unit(men(1, gun()), at=(20, 10), marks=["shot", "pinned"])], [unit(men(1), at=(9, 9))])
    reasons = game.refuses(target="A2", aim=(-1.0, 5.0), weapons=("ray",))
    assert all(words in reasons for words in ("already", "pinned", "not an enemy", "on the table", "no ray"))


def three_deep(middle, back, own=False):
    firer = unit(men(1, gun(S=8)), at=(20, 10))
    return Skirmish([firer, *[middle] * own], [back, *[middle] * (not own)])


def test_enemy_infantry_screen_infantry_but_not_monsters_or_vehicles():
    screen = unit(men(3), at=(17.5, 15), step=2.5)
    assert "blocked by D2" in three_deep(screen, unit(men(1), at=(21, 20))).refuses()
    assert three_deep(screen, unit(men(1), at=(21, 20), type="monster")).shoot().question.dice == 1
    assert three_deep(screen, unit(hulls(), at=(21, 20))).shoot().question.dice == 1
    assert three_deep(screen, unit(men(1), at=(21, 20)), own=True).shoot().question.dice == 1


def test_a_friendly_vehicle_blocks_sight():
    assert (
        "blocked by A2"
        in three_deep(unit(hulls(), at=(20, 15)), unit(men(1), at=(20, 20)), own=True).refuses()
    )


def test_a_combat_blocks_sight_and_neither_shoots_nor_is_shot():
    ours = [unit(men(1, gun()), at=(20, 10)), unit(men(5, gun()), at=(18, 15))]
    game = Skirmish(ours, [unit(men(1), at=(20, 25), type="monster"), unit(men(1), at=(22, 16))])
    game.do(SetStatus("A2", Status.ENGAGED, True))
    assert "line of sight blocked by A2" in game.refuses()
    assert "in close combat" in game.refuses("A1", "D2")
    assert "in close combat" in game.refuses("A2", "D1")


def test_a_unit_that_advanced_into_contact_may_be_shot():
    ours = [unit(men(1, gun()), at=(30, 16)), unit(men(1), at=(20, 15))]
    game = Skirmish(ours, [unit(men(1), at=(20, 16), marks=["advanced"])])
    assert game.do(SetStatus("A2", Status.ENGAGED, True)).shoot().question.dice == 1


@pytest.mark.parametrize(("friend", "legal"), [((26, 19), False), ((27.1, 19), True), ((25, 21), True)])
def test_a_character_near_friends_is_shot_only_if_nearest(friend, legal):
    hero = unit(men(1), at=(20, 22), rules=["character"])
    game = Skirmish([unit(men(1, gun()), at=(20, 10))], [hero, unit(men(1), at=friend)])
    assert game.shoot().question.dice == 1 if legal else "is a character" in game.refuses()


def test_a_joined_character_fires_with_its_unit():
    hero = unit(men(1, gun(), BS=5), at=(18, 10), rules=["character"], joined="A1")
    game = Skirmish([unit(men(2, gun()), at=(20, 10)), hero], [unit(men(5), at=(20, 20))])
    assert "A2" not in game.question.units
    game.shoot("A2").dice("to_hit", 1, 1).dice("to_hit", 1)
    assert [(line.unit, line.needs) for line in game.lines("to_hit")] == [("A1", 4), ("A2", 2)]
    assert Mark.SHOT in game["A1"].marks & game["A2"].marks


@pytest.mark.parametrize(("rules", "speed", "dice"), [([], 0, 6), (["open-topped"], 0, 10), ([], 1, 3)])
def test_passengers_fire_from_the_hull(rules, speed, dice):
    riders = unit(men(5, gun("rapid fire")), at=(0, 0), aboard="A2")
    carrier = unit(hulls(), at=(20, 10), rules=rules, speed=speed)
    assert Skirmish([riders, carrier], [unit(men(1), at=(20, 24.5))]).shoot().question.dice == dice


@pytest.mark.parametrize(
    ("ground", "needs"),
    [
        (("woods", 15, 19, 30, 25), 5),
        (("ruins", 15, 19, 30, 25), 4),
        (("bushes", 15, 19, 30, 25), 6),
        (("wall", 15, 19, 30, 19.5), 4),
        (("wall", 15, 19, 30, 19.4), None),
        (("wall", 15, 22, 30, 22.5), None),
        (("hill", 15, 19, 30, 25), None),
    ],
)
def test_cover(ground, needs):
    game = duel(men(1, gun(AP=3)), men(1, Sv=3), terrain=[piece(*ground)]).shoot()
    game.dice("to_hit", 6).dice("to_wound", 6)
    assert game.dice("save", 1).needs("save") == [needs] if needs else game["D1"].is_lost


def test_hits_go_to_models_in_the_open_first_over_the_whole_attack():
    firers = unit(men(1, gun(name="first")), men(5, gun(name="second")), at=(20, 10))
    game = Skirmish([firers], [unit(men(4), at=(20, 20))], [piece("ruins", 21.6, 19, 30, 25)]).shoot()
    game.dice("to_hit", 6).dice("to_wound", 1).dice("to_hit", 6, 6, 6, 6, 1)
    game.dice("to_wound", 6, 1).dice("to_wound", 6, 6).dice("save", 4, 3)
    assert game.needs("save") == [4]
    assert game.question.wounds == 2


def test_a_mixed_unit_uses_the_majority():
    targets = unit(men(1, T=6, Sv=2), men(2, T=4, Sv=5), at=(20, 20))
    game = Skirmish([unit(men(1, gun()), at=(20, 10))], [targets]).shoot()
    game.dice("to_hit", 6).dice("to_wound", 4).dice("save", 5)
    assert (game.needs("to_wound"), game.needs("save")) == ([4], [5])


def test_a_gun_that_cannot_harm_does_not_fire():
    assert "cannot harm" in duel(men(1, gun(S=3)), men(1, T=7)).refuses()


def test_whole_multi_wound_models_go_first():
    game = duel(men(4, gun()), men(3, W=3)).shoot().dice("to_hit", 6, 6, 6, 6).dice("to_wound", 6, 6, 6, 6)
    assert "cannot be spread" in game.refusal(RemoveCasualties((0, 0, 1, 1)))
    assert "more wounds than" in game.refusal(RemoveCasualties((0, 0, 0, 0)))
    assert "must lose 4 wounds" in game.refusal(RemoveCasualties((0,)))
    assert "Choose among" in game.refusal(RemoveCasualties((-1, 99, 0, 0)))
    assert game.remove(2, 2, 0, 2).wounds("D1") == [2, 3, 0]


def test_double_toughness_kills_outright_and_is_taken_first():
    firers = unit(men(1, gun(S=5, name="light")), men(2, gun(S=6, name="heavy")), at=(20, 10))
    game = Skirmish([firers], [unit(men(3, W=3), at=(20, 20))]).shoot()
    game.dice("to_hit", 6).dice("to_wound", 6).dice("to_hit", 6, 6).dice("to_wound", 6, 6)
    assert game.question.outright
    assert "only once" in game.refusal(RemoveCasualties((1, 1)))
    assert game.remove(0, 1).wounds("D1") == [0, 0, 2]


def test_twin_linked_rolls_misses_again():
    game = duel(men(3, gun(rules=["twin-linked"])), men(5)).shoot()
    game.dice("to_hit", 1, 4, 3).dice("to_hit", 4, 2).dice("to_wound", 1, 1)
    assert game.settled


def test_gets_hot_wounds_a_firer_that_fails_its_save():
    firers = unit(men(2, gun(S=1, name="cool")), men(2, gun(rules=["gets hot"]), Sv=3), at=(20, 10))
    game = Skirmish([firers], [unit(men(5, T=5), at=(20, 20))]).shoot().dice("to_hit", 1, 1)
    assert game.question.side is Side.ATTACKER
    game.dice("save", 3, 2)
    assert game.question.candidates == (2, 3)
    assert game.remove(3).wounds("A1") == [1, 1, 1, 0]
    assert not game.lines("save")


def test_a_one_that_is_rolled_again_does_not_get_hot():
    game = duel(men(1, gun(rules=["gets hot", "twin-linked"])), men(1)).shoot()
    assert game.dice("to_hit", 1).dice("to_hit", 2).wounds("A1") == [1]


def test_a_sniper_hits_on_two_wounds_on_four_and_pins():
    game = duel(men(1, gun(S=None, rules=["sniper"]), BS=1), men(2, T=9)).shoot()
    game.dice("to_hit", 2).dice("to_wound", 4).remove(0).dice("pinning", 4, 4)
    assert Status.PINNED in game["D1"].status


def test_a_sniper_never_kills_outright():
    game = duel(men(1, gun(S=8, rules=["sniper"])), men(1, T=3, W=3)).shoot()
    assert game.dice("to_hit", 2).dice("to_wound", 4).wounds("D1") == [2]


@pytest.mark.parametrize(("target", "test"), [(men(2), (3, 4)), (men(2, rules=["fearless"]), None)])
def test_passing_a_pinning_test(target, test):
    game = (
        duel(men(1, gun(rules=["pinning"])), target).shoot().dice("to_hit", 6).dice("to_wound", 6).remove(0)
    )
    if test:
        game.dice("pinning", *test)
    assert game.settled
    assert not game["D1"].status


def test_no_pinning_test_without_a_casualty():
    game = duel(men(1, gun(rules=["pinning"])), men(1, W=2)).shoot().dice("to_hit", 6).dice("to_wound", 6)
    assert game.settled
    assert game.wounds("D1") == [1]


def test_a_blast_hits_those_wholly_under_and_the_rest_on_four():
    game = duel(men(1, gun(rules=["blast"])), men(5)).shoot(aim=(21.5, 21.0)).dice("to_hit", 4)
    game.dice("partly_under", 3, 4).dice("to_wound", 1, 1, 1)
    assert max(x for x, _ in game.lines("marker")[0].marker) == 23


def test_a_blast_goes_where_it_covers_most():
    targets = unit(men(4), at=[(20, 20), (25, 20), (26, 20), (27, 20)])
    game = Skirmish([unit(men(1, gun(rules=["blast"])), at=(20, 10))], [targets])
    assert game.shoot().dice("to_hit", 4).question.dice == 3


def test_a_blast_that_misses_hits_nobody():
    assert duel(men(1, gun(rules=["blast"])), men(5)).shoot().dice("to_hit", 3).settled


def test_a_marker_must_touch_the_target_in_range_and_no_friend():
    ours = [unit(men(1, gun(range=12, rules=["blast"])), at=(20, 10)), unit(men(1), at=(22.5, 22))]
    game = Skirmish(ours, [unit(men(1), at=(20, 22))])
    assert "would not touch" in game.refuses(aim=(20.0, 15.0))
    assert "beyond its range" in game.refuses(aim=(20.0, 23.5))
    assert "would touch A2" in game.refuses(aim=(21.0, 22.0))
    assert "on the table" in game.refuses(aim=(float("nan"), 22.0))


@pytest.mark.parametrize(
    ("faces", "victim"), [((5, 6, 2, 4), "D1"), ((4, 6, 2, 4), "A2"), ((1, 6, 1, 1), None)]
)
def test_ordnance_holds_or_drifts_onto_anybody(faces, victim):
    ours = [unit(hulls(1, gun("heavy", S=8, rules=["ordnance"])), at=(20, 10)), unit(men(1), at=(27.9, 25))]
    game = Skirmish(ours, [unit(men(1), at=(20, 25))]).shoot().dice("drift", *faces)
    if victim:
        game.dice("to_wound", 2)
    assert [id for id in ("D1", "A2") if game[id].is_lost] == [victim] * bool(victim)
    assert game.settled


def test_a_barrage_needs_no_sight_keeps_its_least_range_and_pins():
    mortar = men(1, gun("heavy", rules=["blast", "barrage"], least_range=6))
    game = duel(mortar, men(2), terrain=[piece("building", 10, 14, 30, 16)]).shoot()
    game.dice("drift", 6, 1, 1, 1).dice("to_wound", 6, 1).remove(1).dice("pinning", 6, 6)
    assert Status.PINNED in game["D1"].status
    assert "minimum range" in duel(mortar, men(1), gap=5).refuses()


def test_a_flame_with_a_range_is_placed_out_to_that_range_and_no_further():
    targets = unit(men(3, Sv=6), at=[(20, 28), (20, 31), (20, 33)])
    hose = unit(men(1, gun(range=21, rules=["template"])), at=(20, 10))
    game = Skirmish([hose], [targets]).shoot()
    assert game.dice("to_wound", 6, 6).dice("save", 5, 5).needs("save") == [6]


def test_a_flame_hits_all_it_touches_without_a_roll_or_cover():
    targets = unit(men(4, Sv=6), at=[(20, 14), (20, 16), (20, 18.9), (20, 20)])
    flamer = unit(men(1, gun(range=None, rules=["template"]), BS=None), at=(20, 10))
    game = Skirmish([flamer], [targets], [piece("ruins", 15, 13, 25, 25)]).shoot()
    assert game.dice("to_wound", 6, 6, 1).dice("save", 5, 5).needs("save") == [6]
