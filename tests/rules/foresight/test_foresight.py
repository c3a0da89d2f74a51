"""What is foreseen is compared with what the gate says once the move has really been made."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.rules.attacks.sight_and_cover import covers_of, sees
from game.rules.engine.unit_operations import pin
from game.rules.foresight.guns import ALL_GUNS, gun_limits
from game.rules.foresight.prospect import cover_from, sightings
from game.rules.foresight.seen_ground import seen_ground, sight_test
from game.rules.foresight.supposing import after_drop
from game.rules.foresight.threat import threat_of
from game.rules.gate import Refusal, act
from game.rules.legality import faults
from game.rules.model.actions import Assault, Disembark, Done, Shoot
from game.rules.model.questions import AskRoll, Phase
from game.rules.movement.transports import places_beside
from game.rules.shooting.fire_plan import FirePlan
from game.table.shapes import centre_of, gap_between
from tests.rules.attacks.skirmish import gun, hulls, men, ruled
from tests.rules.scenes import ATTACKER, DEFENDER, Scene, battle, carrier, piece, rank, squad, vehicle

RIFLE, CANNON = gun("rapid fire", name="rifle"), gun("heavy", range=36, S=8, name="cannon")
SHELL = gun("heavy", range=48, S=8, rules=["ordnance"], name="shell")


def troops(*weapons, rules=(), models=5, **fields):
    return squad(models, profile=men(1, *weapons), **ruled(rules), **fields)


def tank(*weapons, rules=(), **fields):
    return replace(vehicle(**ruled(rules), **fields), profiles=(hulls(1, *weapons),))


def accepts(scene, action):
    return not isinstance(act(scene.state, action), Refusal)


def random_battle(chance):
    mover = chance.choice(
        [
            troops(RIFLE),
            troops(CANNON),
            troops(CANNON, rules=["relentless"]),
            troops(RIFLE, rules=["long: {set: {range: +6, move: +3}, if: moved}"]),
            tank(CANNON, RIFLE, SHELL),
            tank(CANNON, RIFLE, rules=["fast", "red paint job"]),
            tank(CANNON, RIFLE, rules=["machine spirit"]),
        ]
    )
    enemies = [
        (chance.choice([troops(RIFLE), tank(CANNON)]), (x + chance.uniform(0, 4), chance.uniform(24, 42)))
        for x in (8, 21, 34, 47)
    ]
    corners = [(chance.uniform(15, 45), chance.uniform(10, 30)) for _ in range(4)]
    terrain = [piece(chance.choice(["woods", "ruins", "hill"]), x, y, x + 7, y + 5) for x, y in corners]
    # The second squad always has a shot, so that the Shooting phase is never passed over.
    mortar = troops(gun("heavy", range=99, S=9, rules=["barrage", "blast"]), models=1)
    return battle([(mover, (30, 16)), (mortar, (2, 2))], enemies, terrain)


def test_the_prospect_of_a_move_is_what_the_referee_says_after_it():
    met = Counter()
    for seed in range(120):
        chance = Random(seed)
        scene = random_battle(chance)
        move = scene.step("A1", (chance.uniform(-5, 5), chance.uniform(-2, 7)))
        if faults(scene.view, move):
            continue
        supposed = after_drop(scene.view, move)
        foreseen = list(sightings(supposed, supposed.units["A1"]))
        cover = cover_from(supposed, supposed.units["A1"], foreseen[0].enemy)
        scene.do(move)
        while isinstance(scene.question, AskRoll):
            scene.roll(*[6] * scene.question.dice)
        if scene["A1"].footprints != supposed.units["A1"].footprints:
            continue  # Difficult terrain cut the move short.
        view = scene.do(Done()).view
        assert view.phase is Phase.SHOOTING and len(foreseen) == 4
        for each in foreseen:
            shot = Shoot("A1", each.enemy.id)
            assert each.seen == sees(view, scene["A1"], scene[each.enemy.id]), seed
            assert each.may_shoot == accepts(scene, shot), seed
            assert each.guns == (len(FirePlan(view, shot).shots) if each.may_shoot else 0), seed
            met[each.seen, each.may_shoot] += 1
        if not scene["A1"].is_vehicle:
            saves = [s for s in covers_of(view, scene["A1"], centre_of(foreseen[0].enemy.footprints)) if s]
            assert (cover.models, cover.save) == (len(saves), max(saves, default=None)), seed
            met["cover"] += bool(saves)
        scene.do(Done())
        for each in foreseen:
            assert each.in_assault_reach == accepts(scene, Assault("A1", each.enemy.id)), seed
            met["assault"] += each.in_assault_reach
    assert min(met[key] for key in ((True, True), (True, False), (False, False), "cover", "assault")) >= 5, (
        met
    )


def test_a_target_that_must_be_spotted_is_told_apart():
    lurkers = troops(RIFLE, rules=["veil: {tag: must be spotted}"])
    view = battle([(troops(RIFLE), (30, 10))], [(lurkers, (30, 20)), (troops(RIFLE), (45, 20))]).view
    assert [each.in_the_dark for each in sightings(view, view.units["A1"])] == [True, False]


def test_a_rule_that_changes_a_cover_save_is_counted():
    hidden = troops(RIFLE, rules=["cloak: {set: {cover save: at worst 3+}}"])
    view = battle([(hidden, (30, 10))], [(troops(RIFLE), (30, 30))]).view
    assert cover_from(view, view.units["A1"], view.units["D1"])[1:3] == (5, 3)


def test_a_vehicle_behind_a_wall_is_hull_down_only_from_beyond_it():
    enemies = [(troops(CANNON), (28, 30)), (troops(CANNON), (28, 2))]
    view = battle([(tank(CANNON), (30, 15))], enemies, [piece("wall", 24, 17.2, 36, 17.7)]).view
    shelters = [cover_from(view, view.units["A1"], view.units[id]).shelter for id in ("D1", "D2")]
    assert shelters == ["hull down", ""]


def test_passengers_who_get_out_count_as_moving():
    riders = troops(CANNON, transport=carrier())
    view = battle([(riders, "aboard", (30, 10))], [(troops(RIFLE), (30, 30))]).view
    places = places_beside(view, view.units["A1"], (30, 20))
    out = after_drop(view, Disembark("A1", tuple(place.pose for place in places)))
    assert [(each.seen, each.may_shoot) for each in sightings(out, out.units["A1"])] == [(True, False)]


@pytest.mark.parametrize(
    ("rules", "limits"),
    [
        ([], [(0, 1), (6, 0)]),
        (["fast"], [(6, 1), (12, 0)]),
        (["red paint job"], [(0, 1), (7, 0)]),
        (["machine spirit"], [(0, 2), (6, 1)]),
        (["relentless"], []),
    ],
)
def test_a_vehicle_loses_guns_just_past_each_limit(rules, limits):
    start = battle([(tank(CANNON, CANNON, CANNON, rules=rules), (30, 5))], [(troops(RIFLE), (28, 35))])
    found = gun_limits(start.view, start["A1"])
    assert [(limit.distance, limit.after.guns) for limit in found] == limits
    for limit in found:
        for distance, power in ((limit.distance, limit.before), (limit.distance + 0.1, limit.after)):
            scene, shot = Scene(start.state), Shoot("A1", "D1")
            scene.do(scene.step("A1", (0, distance)), Done())
            assert power.guns == (len(FirePlan(scene.view, shot).shots) if accepts(scene, shot) else 0)


def test_any_move_costs_a_vehicle_its_ordnance():
    scene = battle([(tank(SHELL, CANNON), (30, 5))], [(troops(RIFLE), (28, 35))])
    assert gun_limits(scene.view, scene["A1"])[0] == (0, (1, True), (1, False))


def test_a_vehicle_whose_guns_are_not_listed_has_the_usual_limits():
    bare = replace(tank(), profiles=(hulls(1, armour=None, BS=None),))
    scene = battle([(bare, (30, 5))], [(troops(RIFLE), (28, 35))])
    limits = gun_limits(scene.view, scene["A1"])
    assert [(each.distance, each.before.guns, each.after.guns) for each in limits] == [
        (0, ALL_GUNS, 1),
        (6, 1, 0),
    ]


def furthest(threat):
    return tuple(max(reaches.values(), default=None) for reaches in threat[:3])


@pytest.mark.parametrize(
    ("entry", "reaches"),
    [
        (troops(RIFLE), (24, 12, None)),
        (troops(gun(range=18)), (24, 12, None)),
        (troops(CANNON), (36, 12, None)),
        (troops(CANNON, rules=["relentless"]), (42, 12, None)),
        (troops(RIFLE, rules=["fleet"]), (24, 12, 18)),
        (troops(gun(range=12), rules=["keen: {set: {range: +4, move: +2, assault: +1}}"]), (24, 15, None)),
        (tank(CANNON), (42, None, None)),
        (tank(SHELL), (48, None, None)),
        (tank(gun(range=12), rules=["fast"]), (24, None, None)),
    ],
)
def test_a_threat_reaches_as_far_as_the_unit_can_really_strike(entry, reaches):
    def scene_at(gap):
        y = 4 + entry.profiles[0].base.length / 2 + gap + 0.5
        wide = replace(battle([(troops(RIFLE), (30, 3.5))], [(entry, (30, 20))]).state.table, depth=72)
        scene = battle([(troops(RIFLE), (30, 3.5))], [(entry, (30, y - 0.5))])
        return Scene(replace(scene.state, table=wide))

    def can_strike(gap, action):
        start = scene_at(gap).skip_to(Phase.MOVEMENT, DEFENDER)
        assert gap_between(start["A1"].footprints, start["D1"].footprints) == pytest.approx(gap)
        for distance in range(25):
            scene, move = Scene(start.state), start.step("D1", (0, -distance))
            if distance and not accepts(scene, move):
                break
            scene.do(*[move][:distance])
            while scene.state.active is DEFENDER:
                if accepts(scene, action):
                    return True
                scene.do(Done())
        return False

    scene = scene_at(20)
    assert furthest(threat_of(scene.view, scene["D1"])) == reaches
    for reach, action in zip(reaches, (Shoot("D1", "A1"), Assault("D1", "A1")), strict=False):
        assert reach is None or (can_strike(reach - 0.01, action) and not can_strike(reach + 0.5, action))


def test_a_transport_threatens_what_its_passengers_could_assault():
    riders = troops(transport=carrier())
    scene = battle([(troops(RIFLE), (30, 3))], [(riders, "aboard", (30, 40))])
    drive, hatch, base, assault = 12, 2, 1, 6
    assert furthest(threat_of(scene.view, scene["D2"]))[1] == drive + hatch + base + assault


def test_a_threat_forgets_this_turn_but_not_pinning():
    scene = battle([(troops(CANNON), (30, 3))], [(troops(RIFLE), (30, 40))])
    scene.do(scene.step("A1", (0, 3))).by_referee(lambda game: pin(game, "D1"))
    assert furthest(threat_of(scene.view, scene["A1"])) == (36, 12, None)
    pinned = threat_of(scene.view, scene["D1"])
    assert furthest(pinned) == (None, None, None) and "pinned" in pinned.hindrances[0]


def test_ground_is_seen_wherever_a_real_trooper_would_be():
    chance, verdicts = Random(1), Counter()
    terrain = [piece("woods", 20, 20, 30, 30), piece("hill", 40, 20, 48, 26), piece("ruins", 10, 8, 16, 14)]
    ours, theirs = [(troops(RIFLE), (30, 8)), (tank(CANNON), (42, 10))], [(troops(RIFLE), (31, 18))]
    view = battle(ours, theirs, terrain).view
    is_seen = sight_test(view, view.units["A1"])
    *_, ground = seen_ground(view, view.units["A1"])
    for _ in range(150):
        row, column = chance.randrange(len(ground.rows)), chance.randrange(len(ground.rows[0]))
        point = ground.point(column, row)
        real = battle(ours, [*theirs, (squad(1), rank(*point, 1))], terrain)
        seen = sees(real.view, real["A1"], real["D2"])
        assert is_seen(point) == seen, point
        verdicts[seen, bool(ground.rows[row][column])] += 1
    assert verdicts[True, True] > 30 and verdicts[False, False] > 30, verdicts
    assert verdicts[True, False] + verdicts[False, True] <= 1


def test_a_supposed_view_holds_no_secret():
    scene = battle([(troops(RIFLE), (30, 3))], [(troops(RIFLE), (30, 20))])
    secret = replace(scene.state, secret_keeper=DEFENDER, hidden=frozenset({"A1"}))
    move = scene.step("A1", (0, 3))
    onlooker, keeper = (after_drop(secret.view(side), move) for side in (ATTACKER, DEFENDER))
    assert not onlooker.traitors and not keeper.traitors
    assert onlooker.units == keeper.units == after_drop(scene.view, move).units
