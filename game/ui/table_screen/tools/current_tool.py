"""Which tool a moment needs."""

from collections.abc import Callable

from game.rules.model import questions as ask
from game.rules.model.questions import Phase, Topic
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.attack_tools import AssaultTool, ShootTool
from game.ui.table_screen.tools.casualty_tools import CasualtyTool, EnterResultTool
from game.ui.table_screen.tools.choice_tools import ChoiceTool, EdgeChoiceTool, NoticeTool, QuarterChoiceTool
from game.ui.table_screen.tools.combat_tools import FightTool, RearrangeTool
from game.ui.table_screen.tools.computer_tool import ComputerTool
from game.ui.table_screen.tools.deploy_tool import DeployTool
from game.ui.table_screen.tools.move_by_hand_tool import MoveByHandTool
from game.ui.table_screen.tools.move_tools import FreeMoveTool, MovementPhaseTool
from game.ui.table_screen.tools.pick_tools import PickTool, SecretPickTool
from game.ui.table_screen.tools.place_tool import PlaceTool
from game.ui.table_screen.tools.reveal_tool import DeclareTool, RevealTool
from game.ui.table_screen.tools.roll_tool import RollTool
from game.ui.table_screen.tools.rule_target_tool import RuleTargetTool
from game.ui.table_screen.tools.tool import Tool
from game.ui.table_screen.tools.watch_tools import AutopilotTool, GameOverTool, ReplayTool

_CHOICE_TOOLS: dict[Topic, Callable[[Session, ask.AskChoice], Tool]] = {
    Topic.REVEAL: RevealTool,
    Topic.DECLARE: DeclareTool,
    Topic.FIGHT: FightTool,
    Topic.EDGE: EdgeChoiceTool,
    Topic.QUARTER: QuarterChoiceTool,
    Topic.NOTICE: NoticeTool,
}


def tool_for(session: Session) -> Tool:
    """Return a new tool for what the session is doing, or else for the question that the game asks."""
    if session.looking_back:
        return ReplayTool(session)
    if session.piloted:
        return AutopilotTool(session)
    if session.shifting:
        return MoveByHandTool(session)
    if session.arranging:
        return RearrangeTool(session, session.arranging)
    if session.computer.to_play or session.computer_rolling:
        return ComputerTool(session)
    if session.aimed_rule:
        return RuleTargetTool(session, *session.aimed_rule)
    question = session.view.question
    return GameOverTool(session) if question is None else _answering(session, question)


def _answering(session: Session, question: ask.Question) -> Tool:
    match question:
        case ask.AskRoll():
            return RollTool(session, question)
        case ask.AskChoice():
            return _CHOICE_TOOLS.get(question.topic, ChoiceTool)(session, question)
        case ask.AskPick():
            return PickTool(session, question)
        case ask.AskSecretPick():
            return SecretPickTool(session, question)
        case ask.AskDeploy():
            return DeployTool(session, question)
        case ask.AskPlace():
            return PlaceTool(session, question)
        case ask.AskPhase(phase=Phase.MOVEMENT):
            return MovementPhaseTool(session, question)
        case ask.AskPhase():
            return (ShootTool if question.phase is Phase.SHOOTING else AssaultTool)(session, question)
        case ask.AskMove():
            return FreeMoveTool(session, question)
        case ask.AskCasualties():
            return CasualtyTool(session, question)
        case ask.AskResult():
            return EnterResultTool(session, question)
