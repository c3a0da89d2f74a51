"""Released names that the program itself no longer has a use for."""

from collections.abc import Sequence

from game.armies.profiles import Rule, Weapon
from game.files.catalogue import first_mission
from game.rules.attacks.charts import Save, chance
from game.rules.attacks.hit_rolls import ToHit
from game.rules.attacks.hits import Hit
from game.rules.attacks.impact import wound_needs
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.rulebook import Rulebook
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.morale.leadership import leadership_test
from game.table.polygons import Point

FIRST_MISSION = first_mission()


def gun_blow(rules: Rulebook, unit: Unit, gun: Weapon, origin: Point | None, close: bool) -> Hit:
    """Gives the hit that a gun deals. `close` says that the target is near enough for melta to count."""
    has = gun.rules.__contains__
    return Hit(
        unit.id,
        gun.name,
        gun.S,
        gun.AP,
        origin=None if has(Rule.TEMPLATE) else origin,
        wounds_on=rules.shooting.sniper_wounds if has(Rule.SNIPER) else None,
        pins=has(Rule.PINNING) or has(Rule.SNIPER) or has(Rule.BARRAGE),
        dice=1 + rules.shooting.melta_dice * (close and has(Rule.MELTA)),
        spare_dice=(rules.vehicles.ordnance_dice - 1) * has(Rule.ORDNANCE),
    )


def passes(view: View, faces: Sequence[int], needs: int) -> bool:
    """Tells whether a roll passes a test against a Leadership value."""
    return leadership_test(view, needs).passes(faces)


def ask_test(view: View, unit: Unit, purpose: str, title: str, why: str, needed: tuple[int, str]) -> AskRoll:
    """Builds the question for a Leadership test. `needed` is a pair such as `morale_needed` gives."""
    needs, working = needed
    text = f"{why} It passes on {max(needs, view.rules.morale.always_passes)} or less ({working})."
    return AskRoll(
        side=unit.side, title=title, text=text, unit=unit.id, purpose=purpose, dice=view.rules.morale.dice
    )


def take_test(
    game: Transaction, unit: Unit, kind: str, faces: tuple[int, ...], needs: int, test: str
) -> bool:
    """Logs the roll for a Leadership test, and tells whether it passed."""
    passed = passes(game.view, faces, needs)
    text = f"{does(unit, 'pass' if passed else 'fail')} {test}"
    needs = max(needs, game.view.rules.morale.always_passes)
    game.log(
        kind, text, unit.id, dice=faces, needs=needs, passed=int(passed), detail=f"needed {needs} or less"
    )
    return passed


def armour_total(blow: Hit, faces: Sequence[int]) -> int:
    """Adds a hit's Strength to the dice that count against armour."""
    return (blow.S or 0) + sum(sorted(faces)[blow.spare_dice :])


def wound_chance(view: View, blow: Hit, target: Unit, save: Save | None) -> float:
    """Gives the chance that one hit wounds and gets past a save."""
    return chance(wound_needs(view, blow, target)) * (1 - chance(save.needs if save else None))


def hit_chance(volley: ToHit) -> float:
    """Gives the chance that one shot or attack hits."""
    return float(volley.test.chance())
