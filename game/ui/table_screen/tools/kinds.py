"""Which tool a moment needs."""

from game.rules import questions as ask
from game.rules.questions import Phase, Topic
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.attacking import Assaulting, Shooting
from game.ui.table_screen.tools.choosing import Choosing, ChoosingEdge
from game.ui.table_screen.tools.deploying import Deploying
from game.ui.table_screen.tools.losses import EnteringResult, TakingCasualties
from game.ui.table_screen.tools.moving import Moving, MovingFreely
from game.ui.table_screen.tools.picking import Picking, PickingInSecret
from game.ui.table_screen.tools.rolling import Rolling
from game.ui.table_screen.tools.shifting import Shifting
from game.ui.table_screen.tools.tool import Tool
from game.ui.table_screen.tools.watching import Finished, LookingBack, Piloted


def tool_for(session: Session) -> Tool:
    if session.game.looking_back:
        return LookingBack(session)
    if session.piloted:
        return Piloted(session)
    if session.shifting:
        return Shifting(session)
    question = session.view.question
    return Finished(session) if question is None else _answering(session, question)


def _answering(session: Session, question: ask.Question) -> Tool:
    match question:
        case ask.AskRoll():
            return Rolling(session, question)
        case ask.AskChoice():
            return (ChoosingEdge if question.topic is Topic.EDGE else Choosing)(session, question)
        case ask.AskPick():
            return Picking(session, question)
        case ask.AskSecretPick():
            return PickingInSecret(session, question)
        case ask.AskDeploy():
            return Deploying(session, question)
        case ask.AskPhase(phase=Phase.MOVEMENT):
            return Moving(session, question)
        case ask.AskPhase():
            return (Shooting if question.phase is Phase.SHOOTING else Assaulting)(session, question)
        case ask.AskMove():
            return MovingFreely(session, question)
        case ask.AskCasualties():
            return TakingCasualties(session, question)
        case ask.AskResult():
            return EnteringResult(session, question)
