"""The special rules on a unit's stat card: what each does, what is lasting, and the uses that are left."""

from msgspec.structs import replace

from game.armies.describe_rules import describe_effect, describe_rule
from game.armies.rule_owners import owners_in
from game.render.core import theme
from game.rules.effects.reach import reaches, uses_left
from game.rules.model.rules_in_play import Lasting
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen


def paint_passing_effects(pen: Pen, box: Box, view: View, unit: Unit) -> None:
    """Paint the effects that have been put on a unit for a time, and the auras that it stands in."""
    for lasting in dict.fromkeys(unit.lasting):
        words = f"{capitalised(lasting.rule)}, {_how_long(lasting)}: {_what_it_does(lasting)}"
        pen.paragraph(box, words, 12, theme.ACCENT, gap=2)
    auras = {
        (source.rule, describe_effect(source.effect)): view.units[source.unit].name
        for source in view.sources.get("", ())
        if source.effect.who in ("unit", "army", "friends", "enemies")
        and not source.effect.when
        and source.unit != unit.id
        and reaches(view, source, unit)
    }
    for (rule, does), giver in auras.items():
        pen.paragraph(box, f"{capitalised(rule)}, from {giver}: {does}", 12, theme.ACCENT, gap=2, most=2)


def _how_long(lasting: Lasting) -> str:
    spans = {
        "game": "for the game",
        "turn": "this turn",
        "until next turn": f"until the {lasting.side}’s next turn",
    }
    return spans.get(lasting.effect.lasts, "this phase")


def _what_it_does(lasting: Lasting) -> str:
    return describe_effect(replace(lasting.effect, lasts=""))


def paint_special_rules(pen: Pen, box: Box, view: View | None, unit: Unit) -> None:
    """Paint each special rule of a unit, its models and their weapons, with what it does."""
    owners = owners_in(replace(unit.entry, transport=None))
    for rule in dict.fromkeys(rule for owner in owners for rule in owner.special_rules):
        box.cut_top(3)
        row = box.cut_top(17)
        aside = "For you to settle" * rule.is_left_to_players or (
            _uses_text(view, unit, rule.name) if view else ""
        )
        row.cut_right(pen.text(row, aside, 11, theme.WARNING, align="right"), 6)
        pen.text(row, capitalised(rule.name), 12, bold=True)
        pen.paragraph(box, describe_rule(rule), 12, gap=1)


def _uses_text(view: View, unit: Unit, rule: str) -> str:
    limited = (source for source in unit.sources.get("", ()) if source.rule == rule and source.effect.uses)
    stores = {
        (applied := source.applied(model)).use: applied for source in limited for model in source.models
    }
    if not stores:
        return ""
    left = sum(uses_left(view, applied) or 0 for applied in stores.values())
    this_turn = " this turn" * all(applied.effect.per == "turn" for applied in stores.values())
    return f"{counted(left, 'use')} left{this_turn}" if left else f"Used up{this_turn}"
