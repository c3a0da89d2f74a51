"""The army screen's commands, and the menus that some of them open."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.armies.army import MOST_MODELS, Army, Entry
from game.armies.profiles import Profile, Weapon
from game.files.special_rules.notes_to_rules import applicable_notes
from game.files.yaml import parse_values
from game.ui.editors.army import stat_fields, templates
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.draft import ArmyDraft, UnitPosition
from game.ui.editors.army.picture_menu import offer_pictures
from game.ui.editors.army.rules_overview import RulesOverview
from game.ui.editors.editor import counted
from game.ui.kit import dialogs
from game.ui.kit.commands import Command

_BASES = ("25mm", "32mm", "40mm", "50mm", "60mm", "50x25mm", "4.5x3in", "4.75x3.5in", "6.75x4in")
_FULL = f"An army may have at most {MOST_MODELS:,} models"


def _size(entry: Entry) -> int:
    return Army("", (entry,)).size


class ArmyCommands:
    """This class builds the army screen's commands, and opens the menus that some of them lead to."""

    def __init__(self, screen: ArmyController) -> None:
        self.screen = screen

    def _doing(self, edit: Callable[[ArmyDraft], ArmyDraft], focus: str = "") -> Callable[[], None]:
        def run() -> None:
            self.screen.change(edit(self.screen.state))
            if focus:
                self.screen.window.focus(focus)

        return run

    # Commands

    def commands(self) -> list[Command]:
        """Return the commands for the army, its units, its models and its weapons."""
        draft = self.screen.state
        room = MOST_MODELS - draft.army.size
        no_unit = "Add a unit first" * (not draft.army.entries) or "Choose a unit first" * draft.in_armoury
        return [
            *self._army_commands(draft),
            *self._unit_commands(draft, no_unit, room),
            *self._line_commands(draft, no_unit, room),
            *self._weapon_commands(draft),
        ]

    def _army_commands(self, draft: ArmyDraft) -> list[Command]:
        screen, command = self.screen, partial(Command, group="Army")
        return [
            command("Open…", screen.browse, "ctrl+o", "Another army file, or a roster"),
            command("New army", screen.new_army, "ctrl+n", "Start an empty army"),
            command("Rename the army", partial(screen.window.focus, "Army name"), "shift+f2"),
            command("Colour…", self._colours, "c", "The colour of the army’s models"),
            command(
                "Special rules…",
                lambda: screen.window.push(RulesOverview(screen)),
                "a",
                "Rules for the whole army, your own rules, and what is left to the players",
            ),
            command("Army rules…", lambda: screen.remarks("Army").offer(), "shift+a", "For every unit"),
            command(
                "Apply the notes",
                screen.apply_notes,
                "u",
                "Turn the notes that the referee understands into rules and stats",
                "No note names a rule that the referee knows" * (not applicable_notes(draft.army)),
            ),
            command("Units or weapons", partial(screen.show_armoury, not draft.in_armoury), "w"),
            command("Previous unit or weapon", partial(screen.step, -1), "up", repeats=True),
            command("Next unit or weapon", partial(screen.step, 1), "down", repeats=True),
        ]

    def _unit_commands(self, draft: ArmyDraft, off: str, room: int) -> list[Command]:
        screen, command, at = self.screen, partial(Command, group="Units"), draft.place.entry
        full = off or _FULL * (_size(draft.entry) > room)
        has_one = off or "It has a transport already" * bool(draft.entry.transport) or _FULL * (room < 1)
        first, last = (
            "It is the first unit" * (at == 0),
            "It is the last unit" * (at + 1 == len(draft.origins)),
        )
        return [
            command("Add a unit…", partial(self.starters, "Add a unit…"), "n"),
            command(
                "Copy unit",
                self._doing(lambda d: d.adding(d.entry)),
                "ctrl+d",
                "Copy the unit, with its transport",
                full,
            ),
            command("Delete unit", self._delete_unit, "delete", "Delete the unit", off),
            command("Move up", self._doing(lambda d: d.moving_unit(at - 1)), "alt+up", off=off or first),
            command("Move down", self._doing(lambda d: d.moving_unit(at + 1)), "alt+down", off=off or last),
            command("Rename the unit", partial(screen.window.focus, "Unit name"), "f2", off=off),
            command("Choose its slot", partial(self._unfold, "Slot"), "l", off=off),
            command("Choose its type", partial(self._unfold, "Type"), "y", off=off),
            command(
                "Name its platoon",
                partial(screen.window.focus, "Platoon"),
                "shift+p",
                off=off or "A transport is in no platoon" * draft.place.transport,
            ),
            command("Change its points", partial(screen.window.focus, "Points"), "p", off=off),
            command("Add a transport", self._doing(_carried), "t", "Buy a transport for this unit", has_one),
            command(
                "Unit rules…", lambda: screen.remarks("Unit").offer(), "r", "For every model in the unit", off
            ),
        ]

    def _line_commands(self, draft: ArmyDraft, off: str, room: int) -> list[Command]:
        screen, command = self.screen, partial(Command, group="Models")
        full = off or _FULL * (room < 1)
        single = off or "This line has only one model" * (draft.line.count == 1)
        only = off or "A unit needs at least one line of models" * (len(draft.unit.profiles) == 1)
        differs = "Give one of these models a line of its own, to arm it differently"
        return [
            command("Previous line", partial(screen.step_line, -1), "left", off=off),
            command("Next line", partial(screen.step_line, 1), "right", off=off),
            command("One model more", partial(self._count, 1), "+ =", off=full, repeats=True),
            command("One model fewer", partial(self._count, -1), "-", off=single, repeats=True),
            command(
                "Add a line of models",
                self._doing(ArmyDraft.adding_line, "Model name"),
                "m",
                "Such as a sergeant",
                full,
            ),
            command(
                "Delete line",
                self._doing(ArmyDraft.without_line),
                "shift+delete",
                "Delete these models",
                only,
            ),
            command("Single out one model", self._doing(ArmyDraft.singling_out), "o", differs, single),
            command("Change the stats", partial(screen.window.focus, "WS"), "s", off=off),
            command(
                "Change a weapon…",
                self._held_weapons,
                "e",
                off=off or "These models have no weapons" * (not draft.line.weapons),
            ),
            command(
                "Picture…",
                partial(offer_pictures, screen),
                "i",
                "Draw a picture of your own on the bases of this unit, or of these models",
                off,
            ),
            command("Usual bases…", self._bases, "b", off=off),
            command(
                "Give a weapon…",
                partial(self._weapons, "Give a weapon…", None, False),
                "g",
                "For each of these models",
                off,
            ),
            command(
                "Model rules…",
                lambda: screen.remarks("Model").offer(),
                "shift+r",
                "For these models alone",
                off,
            ),
        ]

    def _weapon_commands(self, draft: ArmyDraft) -> list[Command]:
        command = partial(Command, group="Weapons")
        off = "" if draft.in_armoury and draft.weapons else "Choose a weapon first"
        new = self._doing(lambda d: d.defining(templates.WEAPON), "Weapon name")
        copy = self._doing(lambda d: d.defining(d.weapon), "Weapon name")
        nobody = off or "Add a unit first" * (not draft.army.entries)
        return [
            command("New weapon", new, "shift+n"),
            command("Copy weapon", copy, "ctrl+shift+d", off=off),
            command(
                "Delete weapon",
                self._doing(ArmyDraft.without_weapon),
                "ctrl+delete",
                "From everyone who carries it",
                off,
            ),
            command(
                "Add a firing mode",
                self._doing(ArmyDraft.adding_mode, "Weapon name"),
                "shift+m",
                "Another way to fire this gun, such as a second kind of shell",
                off,
            ),
            command("Give this weapon to…", self._takers, "shift+g", off=nobody),
            command("Weapon rules…", lambda: self.screen.remarks("Weapon").offer(), "ctrl+r", off=off),
        ]

    def _count(self, more: int) -> None:
        draft = self.screen.state
        self.screen.change(draft.with_line(count=draft.line.count + more), "count")

    def _delete_unit(self) -> None:
        draft = self.screen.state
        self.screen.change(draft.without_unit())
        both = f" and {draft.unit.transport.name}" if draft.unit.transport else ""
        self.screen.window.toast(f"Deleted {draft.unit.name}{both}. Undo takes this back.")

    # Menus

    def _unfold(self, dropdown: str) -> None:
        for control in self.screen.controls():
            if control.label == dropdown and control.run:
                if control.off:
                    self.screen.window.toast(control.off)
                else:
                    control.run()

    def _held_weapons(self) -> None:
        under, held = "Give a weapon…", dict.fromkeys(self.screen.state.line.weapons)
        self.screen.menu(under, [Command(weapon.name, partial(self.held, under, weapon)) for weapon in held])

    def unit(self) -> None:
        """Open the right-click menu for the chosen unit."""
        self.screen.take_stock()
        labels = ("Rename the unit", "Copy unit", "Add a transport", "Move up", "Move down", "Delete unit")
        dialogs.menu(self.screen.window, [self.screen.actions[label] for label in labels])

    def starters(self, under: str) -> None:
        """Open the menu of unit templates under the control labelled `under`."""
        room = MOST_MODELS - self.screen.state.army.size
        items = []
        for number, unit in enumerate(templates.UNITS, 1):
            add = self._doing(partial(ArmyDraft.adding, entry=unit), "Unit name")
            tip = f"{unit.slot.label}, {counted(unit.size, 'model')}. Everything can be changed"
            items.append(Command(unit.name, add, str(number), tip, _FULL * (unit.size > room)))
        self.screen.menu(under, items)

    def _colours(self) -> None:
        screen, now = self.screen, self.screen.state.army.colour

        def typed(words: str) -> None:
            screen.put_army(colour=parse_values.colour(words))

        words = "A name such as steel blue, or a code such as #4682b4. A dark one is lightened on the table."
        other = partial(dialogs.ask_text, screen.window, "The army’s colour", words, typed, now or "")
        named = {"Its side’s colour": None, **templates.COLOURS}
        items = [
            Command(name, partial(screen.put_army, colour=code), ticked=code == now)
            for name, code in named.items()
        ]
        screen.menu(
            "Colour…", [*items, Command("Another…", other, group="Other", ticked=now not in named.values())]
        )

    def _bases(self) -> None:
        screen, draft = self.screen, self.screen.state
        bases = {words: parse_values.base(words) for words in _BASES}
        items = [
            Command(words, partial(screen.put_line, base=base), ticked=base == draft.line.base)
            for words, base in bases.items()
        ]
        alike = tuple(replace(line, base=draft.line.base) for line in draft.unit.profiles)
        everyone = Command(
            "This base for the whole unit", partial(screen.put_unit, profiles=alike), group="All"
        )
        screen.menu("Usual bases…", [*items, everyone])

    def _weapons(self, under: str, old: Weapon | None, one: bool) -> None:
        """Offer a weapon for the chosen line or `one` of its models, in place of `old`."""
        screen = self.screen
        draft = screen.state.singling_out() if one else screen.state

        def define() -> None:
            weapon = (defined := draft.defining(templates.WEAPON)).weapon
            screen.change(defined.arming(weapon, old).at_weapon(weapon))
            screen.window.focus("Weapon name")

        def give(weapon: Weapon) -> None:
            screen.change(draft.arming(weapon, old))

        items = [
            Command(w.name, partial(give, w), tip=stat_fields.weapon_summary(w))
            for w in draft.weapons
            if w != old
        ]
        screen.menu(under, [Command("A new weapon…", define, "n", group="New"), *items])

    def held(self, under: str, weapon: Weapon) -> None:
        """Open the menu for a weapon that the chosen line of models carries."""
        screen, draft = self.screen, self.screen.state
        several = draft.line.count > 1
        items = [Command("Swap for…", partial(self._weapons, under, weapon, False))]
        items += [Command("Swap on one model for…", partial(self._weapons, under, weapon, True))] * several
        items += [
            Command("Carry one more", partial(screen.change, draft.arming(weapon))),
            Command("Take away", partial(screen.change, draft.arming(None, weapon))),
            Command("Change its stats", partial(screen.look, draft.at_weapon(weapon)), group="Stats"),
        ]
        screen.menu(under, items)

    def line_label(self, place: UnitPosition, line: Profile) -> str:
        """Return the name by which a menu lists a line of models."""
        unit = self.screen.state.unit_at(place)
        if unit.size == 1:
            return unit.name
        return f"{unit.name}: {line.count:,} × {line.name}"

    def _arm(self, place: UnitPosition, number: int, one: bool, giving: bool = True) -> None:
        """Changes who carries the chosen weapon, and stays with it."""
        weapon, there = self.screen.state.weapon, self.screen.state.at(place, number)
        there = there.singling_out() if one else there
        self.screen.change((there.arming(weapon) if giving else there.arming(None, weapon)).at_weapon(weapon))

    def _takers(self) -> None:
        def chosen(place: UnitPosition, number: int, line: Profile) -> None:
            choices = [
                Command("One of them", partial(self._arm, place, number, True)),
                Command(f"All {line.count:,}", partial(self._arm, place, number, False)),
            ]
            if line.count == 1:
                choices[-1].run()
            else:
                title = f"Who gets the {self.screen.state.weapon.name}?"
                dialogs.choose(self.screen.window, title, self.line_label(place, line), choices)

        items = [
            Command(self.line_label(place, line), partial(chosen, place, number, line), group=str(place))
            for place, number, line in self.screen.state.lines()
        ]
        self.screen.menu("Give this weapon to…", items)

    def carrier(self, under: str, place: UnitPosition, number: int) -> None:
        """Open the menu for a line of models that carries the chosen weapon."""
        items = [
            Command("Go to these models", partial(self.screen.choose, place, number)),
            Command("Take it away", partial(self._arm, place, number, False, False)),
        ]
        self.screen.menu(under, items)


def _carried(draft: ArmyDraft) -> ArmyDraft:
    capacity = max(10, draft.entry.size)
    return draft.with_transport(replace(templates.TRANSPORT, capacity=capacity))
