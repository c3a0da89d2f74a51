"""The front door for programs: all that is needed to play or study a game without a window.

docs/api.md describes every name here. Nothing here loads pygame.
"""

from collections.abc import Iterable, Mapping

from game.advisor.skills import Skill
from game.advisor.suggest import NoRoom
from game.armies.army import Army
from game.files.catalogue import DEFAULT_POINTS, NameOrPath, armies, make_matchup, scenarios, tables
from game.files.errors import FileError
from game.files.saves.record import RecordedAction
from game.play.autoplay import play_out, play_until, set_up
from game.play.errors import Stalled
from game.play.game import Game, Seed
from game.play.seats import ChosenSeats
from game.review.chances import review
from game.rules.dice.chances import FACES
from game.rules.gate import Refusal
from game.rules.legality import faults
from game.rules.missions.scoring import outcome, score, scoring
from game.rules.missions.victory_points import unit_scores
from game.rules.model.actions import (
    Action,
    AdjustScore,
    AimBlows,
    ArrangeLots,
    Assault,
    Board,
    Choose,
    Damage,
    DeepStrike,
    Disembark,
    Done,
    EnterResult,
    GiveStandingOrder,
    HoldInReserve,
    LeaveOut,
    Loss,
    ModelPlace,
    Move,
    Path,
    Pick,
    PickSecretly,
    Place,
    PlaceAt,
    PopSmoke,
    Rearrange,
    Remark,
    RemoveCasualties,
    Roll,
    RollLoose,
    Run,
    Secret,
    SetLeadership,
    SetStat,
    SetStatus,
    SetWounds,
    Shift,
    Shoot,
    StandingOrder,
    TakeBack,
    UseRule,
)
from game.rules.model.matchup import Matchup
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
    Phase,
    Question,
    Topic,
)
from game.rules.model.sides import Side
from game.rules.model.units import Status, Unit
from game.rules.model.view import View
from game.rules.odds.attack_forecast import forecast_charge, forecast_fight, forecast_shot, target_options
from game.rules.odds.movement_odds import (
    caught_odds,
    crossfire_odds,
    flight_odds,
    pursuit_odds,
    regroup_odds,
    reserve_odds,
)
from game.rules.special_rules.ordered_rules import usable_rules
from game.rules.special_rules.reminders import reminders_now
from game.table.shapes import Pose
from game.table.terrain import Table

__all__ = [
    "Action",
    "AdjustScore",
    "AimBlows",
    "ArrangeLots",
    "AskCasualties",
    "AskChoice",
    "AskDeploy",
    "AskMove",
    "AskPhase",
    "AskPick",
    "AskPlace",
    "AskResult",
    "AskRoll",
    "AskSecretPick",
    "Assault",
    "Board",
    "Choose",
    "Damage",
    "DeepStrike",
    "Disembark",
    "Done",
    "EnterResult",
    "FileError",
    "Game",
    "GiveStandingOrder",
    "HoldInReserve",
    "IllegalArmies",
    "LeaveOut",
    "Loss",
    "Matchup",
    "ModelPlace",
    "Move",
    "NoRoom",
    "Path",
    "Phase",
    "Pick",
    "PickSecretly",
    "Place",
    "PlaceAt",
    "PopSmoke",
    "Pose",
    "Question",
    "Rearrange",
    "RecordedAction",
    "Refusal",
    "Remark",
    "RemoveCasualties",
    "Roll",
    "RollLoose",
    "Run",
    "Secret",
    "SetLeadership",
    "SetStat",
    "SetStatus",
    "SetWounds",
    "Shift",
    "Shoot",
    "Side",
    "Skill",
    "Stalled",
    "StandingOrder",
    "Status",
    "TakeBack",
    "Topic",
    "Unit",
    "UseRule",
    "View",
    "armies",
    "caught_odds",
    "crossfire_odds",
    "flight_odds",
    "forecast_charge",
    "forecast_fight",
    "forecast_shot",
    "make_matchup",
    "new_game",
    "outcome",
    "play_out",
    "play_until",
    "pursuit_odds",
    "regroup_odds",
    "reminders_now",
    "reserve_odds",
    "review",
    "scenarios",
    "score",
    "scoring",
    "set_up",
    "tables",
    "target_options",
    "unit_scores",
    "usable_rules",
    "why_refused",
]


class IllegalArmies(ValueError):
    """An army breaks the mission's force chart or the points limit. The text has a line for each fault."""


def new_game(
    scenario: NameOrPath,
    *,
    attacker: NameOrPath | Army | None = None,
    defender: NameOrPath | Army | None = None,
    points: int = DEFAULT_POINTS,
    table: NameOrPath | Table | None = None,
    options: Mapping[str, str] = {},
    seed: Seed = None,
    faces: Iterable[int] = (),
    allow_illegal: bool = False,
    seats: ChosenSeats | None = None,
) -> Game:
    """Starts a game of a scenario, two armies and a table, each given by its name or its file's path.

    The dice show `faces` first, and then follow the seed, or else the system's randomness.
    The computer plays the sides in `seats`, each at its skill.
    It raises FileError for files that cannot be used, and IllegalArmies unless `allow_illegal` is set.
    """
    if points < 1:
        raise ValueError(f"points must be at least 1, not {points}")
    faces = tuple(faces)
    if wrong := [face for face in faces if face not in FACES]:
        raise ValueError(f"{wrong[0]!r} is not a face of a D6")
    matchup = make_matchup(scenario, attacker, defender, points, table, options)
    if not allow_illegal and (illegal := matchup.faults()):
        raise IllegalArmies("\n".join(illegal))
    return Game.new(matchup, seed=seed, faces=faces, seats=seats)


def why_refused(game: Game, action: Action) -> list[str]:
    """Returns every reason why the game would refuse an action now, which is none if it would accept it."""
    return faults(game.view(), action)
