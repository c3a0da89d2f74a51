"""Whom a special rule, such as a psychic power, should be used on."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.advisor.advice import Advice
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.position.board import Board
from game.armies.special_rules import Effect
from game.rules.model.actions import Choose, UseRule
from game.rules.model.questions import AskChoice
from game.rules.model.rules_in_play import keys_of
from game.rules.special_rules.occasions import ordered_occasions
from game.rules.special_rules.ordered_rules import usable_rules

_FOR_ATTACKING = frozenset({"to hit", "to wound", "penetration", "shots", "weapon S", "BS", "WS", "S", "A"})


def aim_rule(board: Board, order: UseRule) -> Advice | None:
    """Gives an order to use a rule its best target. Returns None if the rule takes none."""
    view, unit = board.view, board.view.units[order.unit]
    usable = next(each for each in usable_rules(view, unit) if each.rule == order.rule)
    effect = next(
        each.applied.effect for each in ordered_occasions(view, unit) if each.applied.rule == order.rule
    )
    targets = [id for id in usable.targets if id in board.pieces and board.pieces[id].bases]
    if not targets:
        return None
    target, why = _best(board, effect, targets, view.units[targets[0]].side is unit.side)
    return Advice(
        replace(order, target=target), f"Use {order.rule} on {view.units[target].name}: {why}.", unit.id
    )


def aim_offer(board: Board, question: AskChoice) -> Advice | None:
    """Chooses the target of a rule that is on offer. Returns None if the rule takes none."""
    view, unit = board.view, board.view.units[question.unit or ""]
    targets = [c.key for c in question.choices if c.key in board.pieces and board.pieces[c.key].bases]
    aimed = (s for s in unit.sources.get("", ()) if s.effect.who in ("a friend", "an enemy"))
    source = next((s for s in aimed if s.rule.lower() in question.title.lower()), None)
    if not targets or source is None:
        return None
    target, why = _best(board, source.effect, targets, source.effect.who == "a friend")
    return Advice(Choose(target), f"Use {source.rule} on {view.units[target].name}: {why}.", unit.id)


def _best(board: Board, effect: Effect, ids: Sequence[str], is_for_a_friend: bool) -> tuple[str, str]:
    if not is_for_a_friend:
        return max(ids, key=lambda id: board.worth(board.pieces[id]).total), "it has most to lose"
    verdicts = {id: Outlook(board, board.pieces[id]).here() for id in ids}
    if _FOR_ATTACKING.isdisjoint(keys_of(replace(effect, when=""))):
        return max(ids, key=lambda id: verdicts[id].reply), "it has most to fear"
    return max(
        ids, key=lambda id: verdicts[id].attack + verdicts[id].future / 4
    ), "its attack is the one that counts"
