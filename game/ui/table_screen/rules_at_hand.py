"""The special rules that want the players' attention at one moment: those to use, and those to settle."""

from dataclasses import replace
from functools import cached_property, partial

from game.rules.legality import faults
from game.rules.model.actions import UseRule
from game.rules.model.questions import AskPhase
from game.rules.model.rules_in_play import Reminder
from game.rules.model.units import Unit
from game.rules.model.wording import capitalised
from game.rules.special_rules.ordered_rules import UsableRule, usable_rules
from game.rules.special_rules.reminders import reminders_now
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.dialogs import overrides
from game.ui.table_screen.session import Session


class RulesAtHand:
    """This class finds the rules of the session's present moment, and builds the commands for them."""

    def __init__(self, session: Session) -> None:
        self.session, self.view = session, session.view
        self._is_playing = not (
            session.looking_back or session.piloted or session.computer.to_play or session.computer_rolling
        )
        self._page = 0

    # Rules that need an order

    @cached_property
    def _usable(self) -> list[tuple[Unit, UsableRule]]:
        view, session = self.view, self.session
        if (
            not self._is_playing
            or session.shifting
            or session.aimed_rule
            or not isinstance(view.question, AskPhase)
        ):
            return []
        return [
            (unit, usable)
            for unit in view.units.values()
            for usable in usable_rules(view, unit)
            if not faults(view, UseRule(unit.id, usable.rule, next(iter(usable.targets), None)))
        ]

    def usable(self) -> list[tuple[Unit, UsableRule]]:
        """Return the rules that the selected unit can use now, or if it has none then everybody's."""
        selected = self.session.selected
        return [
            pair for pair in self._usable if selected in (pair[0].id, pair[0].joined or pair[0].id)
        ] or self._usable

    def _use(self, unit: Unit, usable: UsableRule) -> None:
        if usable.targets:
            self.session.selected, self.session.aimed_rule = unit.id, (unit.id, usable)
        else:
            self.session.act(UseRule(unit.id, usable.rule))

    def use_command(self) -> Command | None:
        """Return the command that uses the one rule that can be used, or opens a menu of several."""
        items = [
            Command(f"{unit.name}: use {usable.rule}", partial(self._use, unit, usable), tip=usable.text)
            for unit, usable in self.usable()
        ]
        if len(items) > 1:
            label = f"Use one of {len(items)} special rules…"
            return keys.USE_RULE.does(partial(dialogs.menu, self.session.window, items), label)
        return replace(items[0], key=keys.USE_RULE.key) if items else None

    # Rules that are left to the players

    @cached_property
    def reminders(self) -> list[list[Reminder]]:
        """Return the rules to settle now, each with a reminder for every unit that it concerns."""
        alike: dict[tuple[str, str], list[Reminder]] = {}
        for reminder in reminders_now(self.view) if self._is_playing else ():
            alike.setdefault((reminder.rule, reminder.text), []).append(reminder)
        return list(alike.values())

    @property
    def shown(self) -> list[Reminder]:
        """Return the reminders of the rule that the card is showing."""
        return self.reminders[self._page % len(self.reminders)]

    def heading(self) -> str:
        """Return the name of the rule on show, and of the units that have it."""
        names = ", ".join(self.view.units[reminder.unit].name for reminder in self.shown)
        return f"{capitalised(self.shown[0].rule)}: {names}"

    def settle_commands(self) -> list[Command]:
        """Return the override for the rule on show, and a command to show the next if there are more."""
        if not self.reminders:
            return []
        first, count = self.shown[0], len(self.reminders)
        override = overrides.command_for(self.session, first.override, self.session.selected or first.unit)
        tip = f"For the selected unit, or else for {self.view.units[first.unit].name}"
        settle = replace(
            override, key=keys.SETTLE.key, tip=tip if first.override in ("wounds", "status", "stat") else ""
        )
        turn = partial(setattr, self, "_page", self._page + 1)
        return [
            settle,
            *[keys.NEXT_REMINDER.does(turn, f"Next ({self._page % count + 1} of {count})")] * (count > 1),
        ]

    def commands(self) -> list[Command]:
        """Return every command that these rules give a key to."""
        return [*filter(None, [self.use_command()]), *self.settle_commands()]
