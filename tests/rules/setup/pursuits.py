"""Pursuit, played by hand up to each of its steps. The attacker has the south edge."""

from game.rules.model.actions import Done, Pick
from game.rules.model.questions import AskDeploy, AskPick
from tests.rules.scenes import RADIUS, Scene, squad


def lining_up(attackers=None, defenders=None, **terms):
    """Each side's first squads make its quota; the defender's others are deployed along the north edge."""
    scene = Scene.new("pursuit", attackers or [squad()], defenders or [squad()], **terms)
    while isinstance(scene.question, AskPick):
        scene.do(Pick(scene.question.candidates[: scene.question.count]))
    scene.roll(6, 1).choose("south")
    if scene.question.line is None:
        for n, id in enumerate(scene.question.units):
            scene.place(id, 5 + 12 * n, 44)
        scene.do(Done())
    return scene


def pairing(flights=((3, 3, 2, 2),), **terms):
    """The fleeing units have run from x = 10, 30, 50…"""
    scene = lining_up(**terms)
    for n, id in enumerate(scene.question.units):
        scene.place(id, 10 + 20 * n, scene[id].models[0].profile.base.length / 2)
    scene.do(Done())
    for faces in flights:
        scene.roll(*faces, purpose="flee")
    assert isinstance(scene.question, AskDeploy)
    return scene


def pursuing(**terms):
    """Each pursuer stands directly behind a fleeing unit."""
    scene = pairing(**terms)
    for n, id in enumerate(scene.question.units):
        scene.place(id, 10 + 20 * n, max(RADIUS, scene[id].models[0].profile.base.length / 2))
    return scene.do(Done())


def opening(chases=((1, 1),), first_turn="defender", **terms):
    """The battle has just begun."""
    scene = pursuing(first_turn=first_turn, **terms)
    for faces in chases:
        scene.roll(*faces, purpose="pursue")
    return scene.choose("begin")
