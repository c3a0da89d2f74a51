"""A close combat in the players' hands: placing models, aiming their blows, and fighting."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from game.play.seats import lone_person
from game.render.core import theme
from game.render.overlays import Ghosts, Highlight, Overlay, Pill, RangeArea, Route, StrikeMarks
from game.rules.assault.rearrange import foe_bases, start_of, way_to, why_fixed
from game.rules.assault.weapon_chooser import NO_SPECIAL_WEAPON
from game.rules.assault.who_strikes_whom import Fighter, fighters_of
from game.rules.model.actions import AimBlows, ModelPlace, Rearrange
from game.rules.model.questions import AskChoice
from game.rules.model.units import Unit
from game.rules.model.wording import inches
from game.rules.odds.attack_forecast import FightForecast, combat_of, forecast_fight
from game.rules.positions.placement import contact_clearance
from game.table.contact_places import contact_place
from game.table.pathfinding import path_length
from game.table.polygons import Point, heading
from game.table.shapes import TOUCH, Figure, Footprint, direction_towards, gap, gap_between
from game.table.spatial_index import Clearance
from game.table.zones import Area
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.cards.forecast import paint_forecast
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.choice_tools import ChoiceTool
from game.ui.table_screen.tools.drag_tool import DragTool, DropPreview
from game.ui.table_screen.tools.held_models import HeldModels

_SNAP = 0.45
"""A model that is held this near to an enemy's base, in inches, goes into contact with it."""


class CombatTool(DragTool):
    """This tool shows who strikes whom in the combat of one unit.

    A drag places a model, and a click aims it.
    """

    fighting: str
    """The id of any one unit of the combat."""
    _pointed: Figure | None = None

    @cached_property
    def _units(self) -> list[Unit]:
        return combat_of(self.view, [self.fighting])

    @cached_property
    def _in_hand(self) -> list[Unit]:
        """Return the units of the combat that people play."""
        return [unit for unit in self._units if unit.side not in self.session.seats]

    @cached_property
    def _fighters(self) -> dict[Figure, Fighter]:
        units = self._units
        return {each.figure: each for unit in units for each in fighters_of(self.view, unit, units)}

    @cached_property
    def _choosers(self) -> list[Fighter]:
        ids = {unit.id for unit in self._in_hand}
        return [each for each in self._fighters.values() if each.has_a_choice and each.figure.unit in ids]

    @cached_property
    def _movable(self) -> list[Figure]:
        view = self.view
        return [f for unit in self._in_hand for f in unit.figures if not why_fixed(view, unit, f.number)]

    @cached_property
    def _forecast(self) -> FightForecast:
        forecast, units = forecast_fight(self.view, [self.fighting]), self.view.units
        rows = (
            replace(row, title=f"{row.title}, on {units[row.target].name}")
            if len(units[row.unit].foes) > 1
            else row
            for row in forecast.rows
        )
        return replace(forecast, rows=tuple(rows))

    # The card

    def instructions(self) -> str:
        hints = [
            *["Drag a model that moved in to place it."] * bool(self._movable),
            *["Click a model ringed in white to aim it."] * bool(self._choosers),
        ]
        return " ".join([self.text, *hints]).strip()

    def aim_commands(self) -> list[Command]:
        """Return the button that lists the models with a choice of blows, if there are any."""
        return [keys.AIM_BLOWS.does(self._list_choosers)] if self._choosers else []

    def adjusters(self) -> list[Command]:
        return []

    def paint_controls(self, pen: Pen, box: Box) -> None:
        """Paint nothing, since single models have no formation."""

    def paint_forecast(self, pen: Pen, box: Box) -> None:
        """Paint the combat's forecast, in place of the list of units."""
        paint_forecast(pen, box, self._forecast, self.view)

    def studied(self) -> Unit | None:
        return self.selected

    def foot(self) -> float:
        return 0.42 if self.selected else 0.0

    # Aiming

    def click(self, point: Point, figure: Figure | None) -> None:
        fighter = self._fighters.get(figure) if figure and not self.hand else None
        if fighter and fighter in self._choosers:
            self._offer_aims([fighter])
        else:
            super().click(point, figure)

    def _name(self, fighter: Fighter) -> str:
        unit = self.view.units[fighter.figure.unit]
        name = unit.models[fighter.figure.number].profile.name
        return unit.name if name in ("", unit.name) else f"{name} of {unit.name}"

    def _list_choosers(self) -> None:
        """Open a menu of the models that have a choice, in which like models share a row."""
        groups: dict[tuple[str, str, str], list[Fighter]] = {}
        for each in self._choosers:
            groups.setdefault((each.figure.unit, self._name(each), repr(each.choices)), []).append(each)
        rows = [
            Command(f"{len(alike)} × {name}", partial(self._offer_aims, alike), group=id)
            for (id, name, _), alike in groups.items()
        ]
        if len(rows) == 1:
            rows[0].run()
        else:
            dialogs.menu(self.window, rows)

    def _offer_aims(self, alike: Sequence[Fighter]) -> None:
        """Open the menu of every enemy and weapon that some like models could choose."""
        first, numbers = alike[0], tuple(fighter.figure.number for fighter in alike)
        unit = self.view.units[first.figure.unit]

        def row(label: str, target: str | None, weapon: str | None, ticked: bool) -> Command:
            aim = partial(self.session.act, AimBlows(unit.id, numbers, target, weapon), animate=False)
            return Command(label, aim, group=target or "", ticked=ticked)

        is_free = not any(unit.models[n].strikes_at or unit.models[n].strikes_with for n in numbers)
        rows = [row(f"The referee chooses for {self._name(first)}", None, None, is_free)]
        for id, weapons in first.choices.items():
            for weapon in weapons if len(weapons) > 1 else [None]:
                label = f"Strike {self.view.units[id].name}{f' with {weapon}' if weapon else ''}"
                is_so = all(each.victim.unit == id and weapon in (None, each.weapon) for each in alike)
                rows.append(row(label, id, weapon, is_so and not is_free))
        dialogs.menu(self.window, rows)

    # Placing

    def hindrance(self, unit: Unit) -> str:
        if unit.side in self.session.seats:
            return "The computer places its own models"
        return "" if unit.closing_move else f"{unit.name} has no charge or pile-in to rearrange"

    def _not_adjustable(self) -> str:
        return "Models in close combat are placed one at a time."

    def grab(self, point: Point, figure: Figure | None, alone: bool) -> bool:
        if figure and (why := why_fixed(self.view, self.view.units[figure.unit], figure.number)):
            self.window.toast(f"{why}. To move it anyway, choose By hand.")
            return False
        selected = self.session.selected
        has_hold = super().grab(point, figure, alone=True)
        # The forecast keeps the room that the unit's stat card would take.
        self.session.selected = selected
        return has_hold

    def way(self, unit: Unit) -> Clearance:
        return contact_clearance(self.view, unit)

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        view, unit, (held,), (place,) = self.view, hand.unit, hand.figures, places
        fellows = (f for f in view.party_figures(unit) if (f.unit, f.number) != (held.unit, held.number))
        if fellow := next((f for f in fellows if f.footprint.covers(place.point)), None):
            stood = unit.models[held.number].pose
            assert stood
            place = place.at(fellow.footprint.point)
            others = [ModelPlace(fellow.unit, fellow.number, fellow.footprint.at(stood.point).pose)]
        else:
            place, others = self._snapped(unit, place), []
        action = Rearrange(unit.id, (ModelPlace(held.unit, held.number, place.pose), *others))
        way = way_to(view, unit, held.number, place.pose)
        if isinstance(way, str):
            return DropPreview([place], action)
        words = "Change places" if others else f"{path_length(way):.1f}″, {self._part_at(unit, place)}"
        return DropPreview([place], action, words, [Route(tuple(pose.point for pose in way))])

    def _snapped(self, unit: Unit, place: Footprint) -> Footprint:
        foe = min(foe_bases(self.view, unit), key=partial(gap, place), default=None)
        if foe is None or gap(place, foe) > _SNAP or foe.point == place.point:
            return place
        if foe.base.is_round or gap(place, foe) <= 0:
            return contact_place(place, foe, heading(foe.point, place.point)).place
        return place.moved(direction_towards(place, foe), gap(place, foe))

    def _part_at(self, unit: Unit, place: Footprint) -> str:
        rules, apart = self.view.rules, gap_between([place], foe_bases(self.view, unit))
        if apart <= rules.movement.contact_slack + TOUCH:
            return "in base contact"
        return "supporting" if apart <= rules.assault.support + TOUCH else "too far away to fight"

    # The table

    @cached_property
    def _who_strikes_whom(self) -> list[Overlay]:
        """Return a ring round each model that fights, and an arrowhead if its unit has several foes."""
        found: list[Overlay] = []
        striking = [fighter for fighter in self._fighters.values() if fighter.strikes]
        for supporting, colour in ((True, theme.MUTED), (False, theme.WARNING)):
            own = [each for each in striking if each.supporting is supporting and each not in self._choosers]
            found.append(Highlight(tuple(each.figure.footprint for each in own), colour))
        found.append(Highlight(tuple(each.figure.footprint for each in self._choosers), theme.WHITE))
        for side, colour in self.session.colours.items():
            ids = {unit.id for unit in self._units if unit.side is side and len(unit.foes) > 1}
            own = [each for each in striking if each.figure.unit in ids]
            pairs = tuple((each.figure.footprint, each.victim.footprint) for each in own)
            found.append(StrikeMarks(pairs, theme.lighter(colour, 0.6)))
        return found

    def point(self, point: Point, figure: Figure | None) -> None:
        super().point(point, figure)
        self._pointed = figure

    def overlays(self) -> Sequence[Overlay]:
        if hand := self.hand:
            start, move = start_of(hand.unit, hand.figures[0].number), hand.unit.closing_move
            assert start and move
            reach = RangeArea((start,), move.reach, theme.WHITE, inches(move.reach))
            return [reach, Ghosts((start,)), *super().overlays()]
        if not (fighter := self._fighters.get(self._pointed) if self._pointed else None):
            return self._who_strikes_whom
        victim, bounds = (
            self.view.units[fighter.victim.unit],
            Area.round([base for unit in self._units for base in unit.footprints]),
        )
        armed = "" if fighter.weapon == NO_SPECIAL_WEAPON else f" with {fighter.weapon}"
        words = f"strikes {victim.name}{armed}" if fighter.weapon else f"cannot harm {victim.name}"
        label = Pill((bounds.centre[0], bounds.north), f"{self._name(fighter)} {words}", side="above")
        return [*self._who_strikes_whom, Highlight((fighter.victim.footprint,), theme.BAD), label]


class FightTool(CombatTool, ChoiceTool):
    """This tool asks for a combat to be fought, once the players have arranged it as they wish."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        assert question.unit
        self.fighting, self.form = question.unit, self.paint_forecast

    def others(self) -> list[Command]:
        return [*self.aim_commands(), *super().others()]


class RearrangeTool(CombatTool):
    """This tool arranges a combat amid a phase's orders, or before the computer fights it."""

    title = "Arrange the combat"

    def __init__(self, session: Session, unit: str) -> None:
        super().__init__(session)
        self.fighting, self.form = unit, self.paint_forecast
        self.side = lone_person(session.seats)

    def _finish(self) -> None:
        self.session.arranging = None
        self.session.pace.go_on_at_once()

    def main(self) -> Command:
        return keys.MAIN.does(self._finish, "Fight" if self.session.computer.to_play else "Back to the game")

    def others(self) -> list[Command]:
        return self.aim_commands()
