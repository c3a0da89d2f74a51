"""Whether an action may be taken now. The gate, previews and suggestions all ask here, with a View."""

from collections.abc import Iterator, Sequence

from game.rules.attacks.casualty_legality import casualty_faults, result_faults
from game.rules.dice.chances import FACES
from game.rules.model import actions as do
from game.rules.model.actions import Action, Override
from game.rules.model.questions import (
    AskCasualties,
    AskChoice,
    AskDeploy,
    AskMove,
    AskPhase,
    AskPick,
    AskPlace,
    AskResult,
    AskRoll,
    AskSecretPick,
    Question,
)
from game.rules.model.view import View
from game.rules.model.wording import listed
from game.rules.phases.declare_attack import is_between_attacks
from game.rules.phases.orders import free_move_faults, order_faults
from game.rules.phases.overrides import override_faults
from game.rules.setup.choices import pick_faults
from game.rules.setup.deployment_legality import deploy_faults
from game.rules.setup.markers_and_obstacles import place_faults
from game.rules.shooting.legality import shoot_faults

_FURTHEST = 10_000


def faults(view: View, action: Action) -> list[str]:
    """Lists every reason to refuse an action, in the players' words. With none, the gate will accept it."""
    if strangers := [f"There is no unit {id}" for id in _units_named(action) if id not in view.units]:
        return strangers
    # What is not a number is neither more nor less than anything.
    if [number for number in _coordinates(action) if not abs(number) < _FURTHEST]:
        return ["That is not a place on the table"]
    if isinstance(action, do.Roll | do.RollLoose) and any(face not in FACES for face in action.faces):
        return ["A die shows 1 to 6"]
    if isinstance(action, Override):
        return override_faults(view, action)
    if view.question is None:
        return ["The game is over"]
    if isinstance(action, do.Shoot) and action.overrule:
        return shoot_faults(view, action) if is_between_attacks(view) else ["Answer the card first"]
    reasons = _answer_faults(view, view.question, action)
    return (
        [f"Not now. The {view.question.side} is asked: {view.question.title}"] if reasons is None else reasons
    )


def _answer_faults(view: View, question: Question, action: Action) -> list[str] | None:
    match question, action:
        case AskRoll() as asked, do.Roll() as roll:
            return _roll_faults(view, asked, roll)
        case AskChoice(choices=choices), do.Choose(option):
            keys = [choice.key for choice in choices]
            return [] if option in keys else [f"The choices are {listed(keys)}"]
        case AskPick() as picking, do.Pick(units):
            return pick_faults(view, picking, units)
        case AskSecretPick() as secretly, do.PickSecretly(secret):
            return pick_faults(view, secretly, tuple(secret.units))
        case AskDeploy() as deploying, _:
            return deploy_faults(view, deploying, action)
        case AskPlace() as placing, _:
            return place_faults(view, placing, action)
        case AskPhase() as phase, _:
            return order_faults(view, phase, action)
        case AskMove() as moving, _:
            return free_move_faults(view, moving, action)
        case AskCasualties() as wounded, do.RemoveCasualties() as removal:
            return casualty_faults(view, wounded, removal)
        case AskResult() as fought, do.EnterResult() as result:
            return result_faults(view, fought, result)
    return None


def _roll_faults(view: View, question: AskRoll, roll: do.Roll) -> list[str]:
    reasons = []
    if len(roll.faces) != question.dice:
        dice = "1 die" if question.dice == 1 else f"{question.dice} dice"
        reasons.append(f"This roll takes {dice}, not {len(roll.faces)}")
    if roll.unit is not None and roll.unit not in (question.unit, *question.units):
        reasons.append(f"{view.units[roll.unit].name} has no roll to make now")
    return reasons


def _units_named(action: Action) -> Iterator[str]:
    for field in ("unit", "target", "transport", "quarry"):
        if (id := getattr(action, field, None)) is not None:
            yield id
    if isinstance(action, do.Move):
        yield from {path.unit for path in action.paths}


def _coordinates(action: Action) -> Sequence[float]:
    match action:
        case do.Place(poses=poses) | do.Disembark(poses=poses):
            pass
        case do.Move(paths=paths):
            poses = tuple([pose for path in paths for pose in path.poses])
        case do.Rearrange(places=places):
            poses = tuple(place.pose for place in places)
        case do.Shift(poses=by_number):
            poses = tuple(by_number.values())
        case do.PlaceAt(pose):
            poses = (pose,)
        case do.DeepStrike(point=point):
            return point
        case do.Shoot(aim=aim) if aim:
            return aim
        case _:
            return ()
    return [number for pose in poses for number in (pose.x, pose.y, pose.facing)]
