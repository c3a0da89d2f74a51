"""Small battles between units that have special rules. Models stand on 1″ bases."""

from game.rules.model.actions import Assault
from game.rules.model.questions import Phase
from tests.rules.attacks.skirmish import men, ruled
from tests.rules.scenes import battle, piece, squad, vehicle

WOODS = (piece("woods", 0, 12, 30, 16),)


def troops(*rules, models=3, name="Squad", weapons=(), **fields):
    return squad(models, name=name, profile=men(1, *weapons), **ruled(rules), **fields)


def tank(*rules, **fields):
    return vehicle(**ruled(rules), **fields)


def facing(entry, gap=30, terrain=(), enemy=None, others=(), **options):
    """A1 stands at (10, 10), and D1 stands `gap` inches north of a unit of troops there."""
    return battle([(entry, (10, 10)), *others], [(enemy or troops(), (10, 11 + gap))], terrain, **options)


def moved(scene, id="A1", start=10):
    return round(scene.ys(id)[0] - start, 3)


def charged(entry, enemy=None):
    """A1 has charged D1, which is ten strong, and their combat is next."""
    scene = facing(entry, 3, enemy=enemy or troops(models=10))
    return scene.skip_to(Phase.ASSAULT).do(Assault("A1", "D1")).skip()
