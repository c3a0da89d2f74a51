"""The dialog that offers built-in, library and the army's own rules by search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.armies.describe_built_in_rules import BUILT_IN_DESCRIPTIONS
from game.armies.describe_rules import describe_rule
from game.armies.profiles import Rule
from game.armies.special_rules import SpecialRule
from game.files.special_rules.definitions import RuleSet, rule_key
from game.files.yaml import parse_values
from game.render.core import theme
from game.rules.model.wording import capitalised, counted
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_ROW, _LIST = 60, 372


class RuleOffer(NamedTuple):
    """A RuleOffer is one rule that can be found, with the words that find it."""

    rule: Rule | SpecialRule
    name: str
    about: str
    spellings: Sequence[str]


def how_far_applied(rule: Rule | SpecialRule) -> tuple[str, theme.Colour]:
    """Return a word for how much of a rule the referee carries out, and its colour."""
    if isinstance(rule, Rule) or not rule.is_left_to_players:
        return "Applied", theme.GOOD
    return "In part" if rule.is_applied else "Reminder", theme.WARNING


def rule_offers(known: RuleSet, built_in: Sequence[Rule]) -> list[RuleOffer]:
    """Return the army's own rules, then these built-in ones, then the library's."""
    special = [RuleOffer(r, r.name, describe_rule(r), known.spellings(r)) for r in known.rules()]
    usual = [
        RuleOffer(r, str(r), BUILT_IN_DESCRIPTIONS[r], [rule_key(r)])
        for r in built_in
        if not known.defines(r)
    ]
    own = [offer for offer in special if known.defines(offer.name)]
    return [*own, *usual, *(offer for offer in special if not known.defines(offer.name))]


def search_rules(offers: Sequence[RuleOffer], typed: str) -> list[RuleOffer]:
    """Return the matches, best first: a whole name, part of one, another spelling, then the description."""
    key, words, built_in = rule_key(typed), parse_values.tidy(typed).split(), parse_values.rule(typed)

    def closeness(offer: RuleOffer) -> list[bool]:
        name, text = rule_key(offer.name), f"{offer.name} {offer.about}".casefold()
        return [
            offer.rule is built_in or key in offer.spellings,
            name.startswith(key),
            key in name,
            any(key in spelling for spelling in offer.spellings),
            all(word in text for word in words),
        ]

    return (
        sorted(filter(lambda o: any(closeness(o)), offers), key=closeness, reverse=True)
        if words
        else list(offers)
    )


class RuleSearchDialog(dialogs.Dialog):
    """This dialog lists the rules that match what is typed, each with what it does. A click takes one."""

    def __init__(
        self,
        window: Window,
        title: str,
        offers: Sequence[RuleOffer],
        held: Sequence[str],
        toggle: Callable[[Rule | SpecialRule], object],
        define: Callable[[str], object],
        note: Callable[[str], object],
    ) -> None:
        """`held` names the rules to tick. `define` and `note` are given whatever has been typed."""
        super().__init__(window, title, 760)
        self.offers, self.held, self.toggle, self.define, self.note = offers, held, toggle, define, note
        self.typed, self.found, self.at = "", list(offers), 0

    def open(self) -> None:
        """Show the dialog, with the caret in its field."""
        self.window.push(self)
        self.window.focus("Search")

    def _search(self, typed: str) -> None:
        if typed != self.typed:
            self.typed, self.found, self.at = typed, search_rules(self.offers, typed), 0
            self.scrolls.clear()

    def _step(self, way: int) -> None:
        self.at = max(0, min(len(self.found) - 1, self.at - way))

    def _take(self, number: int | None = None) -> None:
        if self.found:
            self.close()
            self.toggle(self.found[self.at if number is None else number].rule)

    def paint(self, pen: Pen, box: Box) -> None:
        hint = "Type a rule’s name, or what it does"
        row = box.cut_top(38, 8)
        pen.field(
            row, "Search", self.typed, self._search, live=True, enter=self._take, arrows=self._step, hint=hint
        )
        room = box.cut_top(min(_LIST, max(_ROW, self.window.box.height - 260)))
        if not self.found:
            words = "No rule matches. You can define it yourself, or keep it as a note."
            pen.paragraph(room.inset(12), words, 14)
        for number, row in pen.rows(room, "rules", range(len(self.found)), _ROW, 2, self.at):
            self._paint_offer(pen, row, number)
        row = box.cut_top(50).cut_bottom(38)
        others = [
            Command(
                "Write a note…", partial(self.note, self.typed), tip="For the players to apply themselves"
            ),
            Command("Define a rule…", partial(self.define, self.typed), tip="For the referee to apply"),
        ]
        pen.buttons(row, [*map(self.closing, others), Command("Close", self.cancel)])
        pen.text(row, counted(len(self.found), "rule"), SMALL, theme.MUTED)

    def _paint_offer(self, pen: Pen, row: Box, number: int) -> None:
        offer = self.found[number]
        name, is_held = capitalised(offer.name), offer.name in self.held
        tip = "Click to remove this rule" * is_held
        inside = pen.item(row, name, partial(self._take, number), number == self.at, tip=tip)
        top = inside.cut_top(19)
        status, colour = how_far_applied(offer.rule)
        top.cut_right(pen.text(top, status, 12, colour, align="right"), 8)
        if is_held:
            pen.icon(top.cut_left(14, 6), "tick", theme.ACCENT, 14)
        pen.text(top, name, 14, bold=True)
        pen.paragraph(inside, offer.about, 12, most=2)
