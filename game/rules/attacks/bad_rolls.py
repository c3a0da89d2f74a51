"""What a bad roll to hit costs the roller: a gun that jams, or a hit that comes back."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.armies.special_rules import Swap
from game.rules.attacks.hits import Hit, extra_hit
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import set_damage
from game.rules.model.events import Damaged
from game.rules.model.rules_in_play import Applied
from game.rules.model.units import Status
from game.rules.model.wording import capitalised, counted, does


def can_jam(mishaps: Sequence[Applied]) -> bool:
    """Tells whether a gun's dice must be rolled apart from those of others, to see if it jams."""
    return any("jams" in swap.to for each in mishaps for swap in each.effect.swaps)


def settle_bad_rolls(
    game: Transaction,
    blow: Hit,
    firer: int | None,
    mishaps: Sequence[Applied],
    test: DiceTest,
    faces: Sequence[int],
) -> Iterator[tuple[Hit, int]]:
    """Jams the gun if it must, and yields each kind of hit that the rollers take, with how many."""
    unit = game.unit(blow.unit)
    for each in mishaps:
        for swap in (swap for swap in each.effect.swaps if swap.is_mishap):
            count = _count(swap, test, faces)
            if count and "backfires" in swap.to:
                text = f"{capitalised(each.rule)}: {does(unit, 'take')} {counted(count, 'hit')}"
                game.log("mishap", text, unit.id)
                own = each.effect.hit
                hit = extra_hit(Situation(game.view, unit), each.rule, own) if own else blow
                yield replace(hit, mishap=True, origin=None, on_wounding=()), count
            elif count and firer is not None:
                _jam(game, blow, firer)


def _count(swap: Swap, test: DiceTest, faces: Sequence[int]) -> int:
    tries = test.tries(faces)
    if swap.outcome == "miss":
        return len(tries) - test.passed(faces)
    ones = sum(1 in test.kept(one) for one in tries)
    return int(ones == len(tries)) if swap.outcome == "all ones" else ones


def _jam(game: Transaction, blow: Hit, firer: int) -> None:
    unit = game.unit(blow.unit)
    if unit.is_vehicle:
        set_damage(game, unit.id, firer, Status.WEAPON_LOST)
    model = game.unit(unit.id).models[firer]
    places = [
        n
        for n, gun in enumerate(model.profile.weapons)
        if gun.name == blow.name and n not in model.lost_weapons
    ]
    game.emit(Damaged(unit.id, firer, model.damage, (*model.lost_weapons, *places[:1])))
    game.log("mishap", f"{unit.name}: {blow.name} jams, and is lost", unit.id)
