"""Random attacks, with overrides thrown in between their questions."""

from random import Random

import pytest

from game.armies.profiles import Profile, Weapon
from game.rules.assault.death_or_glory import DeathOrGlory
from game.rules.attacks.wounds_and_vehicle_damage import VehicleDamage
from game.rules.gate import Accepted, act
from game.rules.model.actions import Damage, SetStatus, SetWounds, Shift, Shoot
from game.rules.model.questions import AskPhase, AskResult
from game.rules.model.units import Status
from game.rules.odds.attack_forecast import forecast_charge, forecast_fight, forecast_shot, target_options
from game.rules.shooting.legality import can_shoot
from game.table.shapes import Base, Pose, overlap
from tests.rules.attacks.skirmish import Skirmish, answer_to, blade, gun, hulls, men, unit
from tests.rules.scenes import piece

GUNS = [
    gun("rapid fire"),
    gun("pistol", S=7, rules=["gets hot"]),
    gun("heavy", 2, S=9, AP=2, rules=["twin-linked", "melta"]),
    gun("heavy", S=None, rules=["sniper"]),
    gun("assault", 2, S=7, rules=["blast", "gets hot", "pinning"]),
    gun("heavy", S=9, rules=["ordnance", "barrage"]),
    gun(range=None, S=6, rules=["template"]),
    Weapon("unreadable"),
    blade("power fist"),
]


def any_unit(rng, x, y):
    weapons, inch = rng.sample(GUNS, 2), Base(1.0)
    profiles, type = rng.choice(
        [
            ([men(3, *weapons, Sv=4, rules=["krak grenades"])], "infantry"),
            ([men(1, *weapons, W=3), men(2, GUNS[0], W=2)], "infantry"),
            ([men(1, *weapons, W=3, rules=["character"])], "infantry"),
            ([men(1, *weapons, S=7, W=4)], "monster"),
            ([Profile("Mob", 3, inch)], "infantry"),
            ([men(2), Profile("Gun", 1, inch, armour=(10, 10, 10), weapons=tuple(weapons))], "infantry"),
            ([Profile("Truck", 1, Base(4.0, 2.0))], "vehicle"),
            ([hulls(2, *weapons, armour=(10, 10, 9))], "vehicle"),
            ([hulls(1, *weapons, WS=4, S=5, I=3, A=2)], "walker"),
        ]
    )
    front = y + (2 if profiles[0].base.width else 0.5) * (1 if y >= 20 else -1)
    return unit(*profiles, at=(x, front), type=type, step=2.0 if profiles[0].base.width else 1.0)


def any_skirmish(rng):
    apart = rng.choice([0.001, 3, 10])
    ours, theirs = ([any_unit(rng, x, y) for x in (20, 25, 30)] for y in (20 - apart, 20))
    theirs += [
        unit(hulls(), at=(36, 22)),
        unit(rng.choice([men(4, GUNS[0]), Profile("Mob", 4)]), at=(0, 0), aboard="D4"),
    ]
    first = rng.choice(
        [None, None, DeathOrGlory("A1", "D4"), VehicleDamage("D4", 0, rng.choice(list(Damage)))]
    )
    if apart < 1:
        for number in range(3):
            ours[number][2]["foes"], theirs[number][2]["foes"] = (f"D{number + 1}",), (f"A{number + 1}",)
    return Skirmish(ours, theirs, [piece("woods", 19, 20, 21, 26), piece("wall", 24, 19.5, 30, 19.8)], first)


def any_override(game, rng):
    victim = rng.choice([u for u in game.view.units.values() if "fleet" not in u.entry.rules])
    return rng.choice(
        [
            SetWounds(victim.id, dict.fromkeys(range(victim.size), 0)),
            SetWounds(victim.id, {rng.randrange(victim.size): rng.randrange(2)}),
            SetStatus(victim.id, rng.choice(list(Status)), rng.random() < 0.5),
            Shift(
                victim.id, {m.number: Pose(rng.uniform(10, 40), rng.uniform(5, 35)) for m in victim.living}
            ),
        ]
    )


def any_shot(game, rng):
    """Checks each forecast against the gate on the way."""
    view, legal = game.view, []
    for firer in view.units_of(game.question.side)[:-1]:
        orders = [Shoot(firer.id, enemy.id) for enemy in view.units_of(firer.side.other)]
        allowed = [order for order in orders if isinstance(act(game.state, order), Accepted)]
        assert can_shoot(view, firer) == bool(allowed)
        assert {p.target for p in target_options(view, firer) if not p.faults} == {
            order.target for order in allowed
        }
        legal += allowed
    return rng.choice(legal) if legal else None


def shoot_as_forecast(game, order):
    forecast = forecast_shot(game.view, order)
    forecast_charge(game.view, game[order.unit], game[order.target])
    question = game.do(order).question
    assert not forecast.faults
    if forecast.entered:
        assert isinstance(question, AskResult)
    elif "drifts" in (row := forecast.rows[0]).hit:
        assert question.purpose == "drift"
    elif not row.hit.startswith("automatic"):
        assert row.title.startswith(f"{question.dice} ×")
        assert question.text.endswith(f" on {row.hit.split()[0]}.")


@pytest.mark.parametrize("seed", range(60))
def test_an_attack_survives_any_override(seed):
    rng = Random(seed)
    game = any_skirmish(rng)
    forecast_fight(game.view, ["A1"])
    for _ in range(400):
        if game.question is None:
            break
        if rng.random() < 0.15:
            if isinstance(act(game.state, override := any_override(game, rng)), Accepted):
                game.do(override)
        elif not isinstance(game.question, AskPhase):
            game.do(answer_to(game.view, rng))
        elif order := any_shot(game, rng):
            shoot_as_forecast(game, order)
        else:
            break
    else:
        pytest.fail("the attacks never ended")
    bases = [base for each in game.view.units.values() for base in each.footprints]
    assert not any(overlap(a, b) for n, a in enumerate(bases) for b in bases[:n])
    assert all(0 <= m.wounds <= m.profile.wounds for each in game.view.units.values() for m in each.models)
