"""Shooting and assaulting: select a unit, point at a target for the forecast, and click."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.render.core import theme
from game.render.overlays import (
    Arrow,
    BlastOrFlame,
    Ghosts,
    Highlight,
    Overlay,
    Pill,
    RangeArea,
    SightLines,
    UnitOutline,
)
from game.rules.assault.charge import assault_reach, charge
from game.rules.attacks.attack_stats import guns_of
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.legality import faults
from game.rules.model.actions import Assault, PopSmoke, Run, Shoot
from game.rules.model.questions import AskPhase
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.rules.movement.paths import standing_at
from game.rules.odds.attack_forecast import (
    FightForecast,
    ShotForecast,
    forecast_charge,
    forecast_shot,
    gun_ranges,
    target_options,
)
from game.rules.positions.distances import footprints_of, gap_to
from game.rules.shooting.blasts_and_templates import uses_marker
from game.rules.shooting.legality import can_shoot
from game.table.polygons import Point
from game.table.shapes import Figure, centre_of
from game.table.zones import Area
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.cards.forecast import Forecast
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.gun_menu import GunMenu
from game.ui.table_screen.tools.phase_tool import PhaseTool
from game.ui.table_screen.tools.tool import UnitRow, UnitSection

_DOUBLE_CLICK = 0.4
_PATIENCE = 0.015
"""Seconds of CPU that a survey may take in one frame. In a great crowd, the list fills over several."""

AttackOrder = Shoot | Assault
PossibleTarget = tuple[Unit, float, Sequence[str]]
"""An enemy with its distance, and why it cannot be attacked."""


class AttackTool(PhaseTool):
    """This tool lets the player select a unit, point at a target for a forecast, and click to attack.

    The last target pointed at stays, so that the pointer can go to its forecast.
    """

    def __init__(self, session: Session, question: AskPhase) -> None:
        super().__init__(session, question)
        self._aimed: tuple[str, str] | None = None
        self._selected_at = -math.inf
        self._surveys: dict[str, tuple[list[PossibleTarget], list[Overlay]]] = {}
        self._unsurveyed: dict[str, Iterator[PossibleTarget]] = {}
        self._foreseen: tuple[AttackOrder, Forecast, list[Overlay]] | None = None

    def order(self, unit: Unit, target: Unit) -> AttackOrder:
        """Return the action by which a unit would attack a target."""
        raise NotImplementedError

    def survey(self, unit: Unit) -> tuple[Iterable[PossibleTarget], list[Overlay]]:
        """Return the enemies that a unit might attack, and overlays that show its reach."""
        raise NotImplementedError

    def foresee(self, order: AttackOrder) -> tuple[Forecast, list[Overlay]]:
        """Return the forecast for an order, and overlays that show it on the table."""
        raise NotImplementedError

    @property
    def attacker(self) -> Unit | None:
        """Return the selected friendly unit, even if it cannot attack, so that the player is shown why."""
        unit = self.view.party(self.selected)[0] if self.selected else None
        if unit is None or unit.side is not self.question.side:
            return None
        return unit if firing_bases(self.view, unit) else None

    @property
    def target(self) -> Unit | None:
        """Return the enemy last pointed at while this attacker was selected."""
        unit = self.attacker
        return self.view.units[self._aimed[1]] if unit and self._aimed and self._aimed[0] == unit.id else None

    def _survey(self, unit: Unit) -> tuple[list[PossibleTarget], list[Overlay]]:
        if unit.id not in self._surveys:
            enemies, overlays = self.survey(unit)
            self._surveys[unit.id], self._unsurveyed[unit.id] = ([], overlays), iter(enemies)
            self._survey_on(unit)
        return self._surveys[unit.id]

    def _survey_on(self, unit: Unit) -> None:
        # A program that steps the window itself would sooner have the whole list.
        patience = _PATIENCE if self.window.real_time else 10 * _PATIENCE
        (found, overlays), end = self._surveys[unit.id], time.thread_time() + patience
        for enemy, distance, why_not in self._unsurveyed[unit.id]:
            found.append((enemy, distance, why_not))
            if not why_not:
                overlays.append(UnitOutline(enemy.footprints, theme.GOOD))
            if time.thread_time() > end:
                break
        else:
            del self._unsurveyed[unit.id]
        found.sort(key=lambda prospect: (bool(prospect[2]), prospect[1]))

    def _foresight(self) -> tuple[AttackOrder, Forecast, list[Overlay]] | None:
        unit, target = self.attacker, self.target
        if not (unit and target):
            return None
        order = self.order(unit, target)
        if self._foreseen is None or self._foreseen[0] != order:
            self._foreseen = order, *self.foresee(order)
        return self._foreseen

    def forecast(self) -> Forecast | None:
        return foreseen[1] if (foreseen := self._foresight()) else None

    def foot(self) -> float:
        return 0.66 if self.attacker else super().foot()

    def shows(self) -> object:
        unit, foreseen = self.attacker, self._foresight()
        return foreseen and foreseen[0], unit and (len(self._survey(unit)[0]), unit.id in self._unsurveyed)

    def update(self, seconds: float) -> bool:
        if (unit := self.attacker) and unit.id in self._unsurveyed:
            self._survey_on(unit)
        return bool(unit and (unit.id in self._unsurveyed or unit.id not in self._surveys))

    def _has_no_target(self, unit: Unit) -> bool:
        """Return whether every enemy has been looked at, and none can be attacked."""
        return all(why_not for _, _, why_not in self._survey(unit)[0]) and unit.id not in self._unsurveyed

    def cannot_attack(self, unit: Unit) -> bool:
        """Return whether a unit has acted, is barred from attacking, or has no target."""
        return unit.id not in self.question.units or self._has_no_target(unit)

    def instructions(self) -> str:
        if (unit := self.attacker) is None:
            return super().instructions()
        if self.cannot_attack(unit):
            return f"This unit cannot {self.verb}: the list says why. Click another unit, or end the phase."
        return f"Point at an enemy, on the table or in the list, to see the odds. Click it to {self.verb}."

    def headline(self) -> tuple[str, str]:
        unit = self.attacker
        if unit is None:
            return "Click a ringed unit" if self.able else f"Nobody is left to {self.verb}", ""
        count = sum(not why_not for _, _, why_not in self._survey(unit)[0])
        if unit.id not in self.question.units:
            return unit.name, f"cannot {self.verb}"
        if unit.id in self._unsurveyed:
            return unit.name, "looking for targets"
        return unit.name, f"{count or 'no'} target{'s' * (count != 1)}"

    def main(self) -> Command:
        unit, target = self.attacker, self.target
        if not (unit and target) or self.cannot_attack(unit):
            return self.end_command()
        off = sentences(faults(self.view, self.order(unit, target)))
        return keys.MAIN.does(partial(self.choose, target), f"{self.verb.title()}: {target.name}", off)

    def options(self, unit: Unit) -> list[Command]:
        """Return the extra buttons that the card offers for the selected unit."""
        return []

    def others(self) -> list[Command]:
        if (unit := self.attacker) is None:
            return super().others()
        deselect = Command("Another unit", partial(setattr, self.session, "selected", None), "escape")
        return [*self.options(unit), self.suggest_command(), deselect]

    def section(self) -> UnitSection:
        if (unit := self.attacker) is None:
            return super().section()
        return UnitSection("Targets", "nearest first", [self._row(*each) for each in self._survey(unit)[0]])

    def _row(self, enemy: Unit, distance: float, why_not: Sequence[str]) -> UnitRow:
        row = replace(
            self.row(enemy),
            run=partial(self._attack_listed, enemy),
            aside=f"{distance:.1f}″",
            chosen=enemy is self.target,
        )
        return replace(row, note=_in_short(why_not[0]), note_colour=theme.FAINT) if why_not else row

    def _attack_listed(self, enemy: Unit) -> None:
        """Attack an enemy clicked in the list, unless the click is the second half of a double one.

        The targets take the place of the unit's own row, so such a click could land on one.
        """
        if self.window.now - self._selected_at > _DOUBLE_CLICK:
            self.choose(enemy)

    def point_out(self, unit: Unit) -> None:
        if self.attacker and unit.side is not self.question.side and unit.on_table:
            self._aimed = self.attacker.id, unit.id

    def choose(self, unit: Unit) -> None:
        attacker = self.attacker
        if attacker and unit.side is not attacker.side and unit.on_table:
            self.give(self.order(attacker, unit))
            return
        # A second click on a transport selects its passengers.
        riders = [rider for rider in self.view.passengers(unit) if rider.id in self.question.units]
        is_spent = unit is self.selected or unit.id not in self.question.units
        self._aimed, self._selected_at = None, self.window.now
        super().choose(riders[0] if riders and is_spent else unit)

    def give(self, order: AttackOrder | Run | PopSmoke) -> None:
        """Give an order, and deselect the unit unless it is refused or the dark hides its target."""
        if not self.session.act(order):
            return
        unit = self.session.view.units[order.unit]
        if not (isinstance(order, Shoot) and unit.spotting is not None and Mark.SHOT not in unit.marks):
            self.session.selected = None

    def overlays(self) -> Sequence[Overlay]:
        if (unit := self.attacker) is None:
            return list(self.rings.values())
        foreseen = self._foresight()
        return [*self._survey(unit)[1], *(foreseen[2] if foreseen else ())]


def _in_short(reason: str) -> str:
    """Return a reason without the names of the unit and the weapon that lead up to it."""
    cause = reason.rpartition(": ")[2]
    return cause[:1].upper() + cause[1:]


def _verdict(view: View, order: AttackOrder, words: str, good: bool) -> Overlay:
    """Return a label on the far side of the target, clear of the lines of fire."""
    bounds, colour = Area.round(view.units[order.target].footprints), theme.WARNING if good else theme.BAD
    if centre_of(firing_bases(view, view.units[order.unit]))[1] < bounds.centre[1]:
        return Pill((bounds.centre[0], bounds.north), words, colour, "above")
    return Pill((bounds.centre[0], bounds.south), words, colour, "below")


class ShootTool(AttackTool):
    """This tool gives the orders of the Shooting phase: shooting, running and popping smoke."""

    verb = "shoot"
    ready = by_hand = aiming = False
    aim: Point | None = None
    weapons: tuple[str, ...] = ()
    """The only weapons to fire, if a program names any. Players choose from the gun menu."""
    _guns: tuple[str, GunMenu] | None = None

    @cached_property
    def able(self) -> list[Unit]:
        return [unit for unit in self.idle if can_shoot(self.view, unit)]

    def forgotten(self) -> list[Unit]:
        return self.able

    def row(self, unit: Unit) -> UnitRow:
        row = super().row(unit)
        if unit.id in self.rings or unit.side is not self.question.side:
            return row
        if unit.id not in self.question.units:
            why = "has acted" if Mark.SHOT in unit.marks else "no shot"
            return replace(row, note=f"{row.note} · {why}") if unit.on_table and not unit.joined else row
        instead = "pop smoke" if faults(self.view, Run(unit.id)) else "run"
        return replace(row, note=f"Has no shot, but may {instead}")

    def _gun_menu(self, unit: Unit) -> GunMenu:
        if self._guns is None or self._guns[0] != unit.id:
            self._guns = unit.id, GunMenu(self.view, unit)
        return self._guns[1]

    def order(self, unit: Unit, target: Unit) -> Shoot:
        guns, aim = self._gun_menu(unit), self.aim if self.aiming else None
        order = Shoot(
            unit.id,
            target.id,
            self.by_hand,
            aim,
            self.ready,
            self.weapons,
            prefer=guns.prefer,
            hold=guns.hold,
        )
        if self.by_hand and faults(self.view, order):
            return Shoot(unit.id, target.id, overrule=True)
        return order

    def cannot_attack(self, unit: Unit) -> bool:
        return not self.by_hand and super().cannot_attack(unit)

    def instructions(self) -> str:
        if (unit := self.attacker) and self.cannot_attack(unit):
            return "This unit cannot shoot: the list says why. To shoot anyway, choose Enter the result."
        if unit and self.by_hand:
            return (
                "Click any enemy, and then enter its losses. A shot that the referee would refuse is logged."
            )
        return super().instructions()

    def survey(self, unit: Unit) -> tuple[Iterable[PossibleTarget], list[Overlay]]:
        view, bases, ranges = self.view, firing_bases(self.view, unit), dict[float, str]()
        for gun in gun_ranges(view, unit):
            if not gun.held:
                ranges.setdefault(gun.inches, f"{gun.weapon} {inches(gun.inches)}")
                if gun.rapid:
                    ranges.setdefault(gun.rapid, f"two shots {inches(gun.rapid)}")
        colour = theme.lighter(self.colour, 0.4)
        rings: list[Overlay] = [
            RangeArea(bases, reach, colour, words, 0.04) for reach, words in ranges.items()
        ]
        if unit.spotting is not None:
            words = f"sees {inches(unit.spotting)} in the dark"
            rings.append(RangeArea(bases, unit.spotting, theme.WHITE, words, 0.1))
        return [(view.units[p.target], p.distance, p.faults) for p in target_options(view, unit)], rings

    def foresee(self, order: AttackOrder) -> tuple[ShotForecast, list[Overlay]]:
        assert isinstance(order, Shoot)
        view, forecast = self.view, forecast_shot(self.view, order)
        lines = [firer.line for firer in forecast.firers if firer.line]
        firing = {(firer.unit, firer.model) for firer in forecast.firers if firer.weapons}
        figures = view.party_figures(view.units[order.unit])
        return forecast, [
            SightLines(tuple((line.start, line.end) for line in lines if line.blocked_by is None)),
            SightLines(tuple((line.start, line.end) for line in lines if line.blocked_by), theme.BAD, True),
            Highlight(tuple(f.footprint for f in figures if (f.unit, f.number) in firing), theme.GOOD),
            *(BlastOrFlame(outline) for outline in forecast.markers),
            _verdict(view, order, _in_short(forecast.summary), not forecast.faults),
        ]

    def choose(self, unit: Unit) -> None:
        if unit.side is self.question.side:
            self.ready = self.aiming = self.by_hand = False
            self.weapons, self._guns = (), None
        super().choose(unit)

    def point(self, point: Point, figure: Figure | None) -> None:
        # In steps, so that the forecast is not made again for every pixel.
        self.aim = round(point[0] * 4) / 4, round(point[1] * 4) / 4

    def click(self, point: Point, figure: Figure | None) -> None:
        if self.aiming and self.target and figure is None:
            self.choose(self.target)
        else:
            super().click(point, figure)

    def _toggle(self, option: str) -> None:
        setattr(self, option, not getattr(self, option))
        if getattr(self, option):
            self.window.toast("Now click the target.")

    def options(self, unit: Unit) -> list[Command]:
        instead = ((keys.RUN, Run(unit.id)), (keys.SMOKE, PopSmoke(unit.id)))
        return [
            keys.BY_HAND.does(partial(self._toggle, "by_hand"), ticked=self.by_hand),
            *(() if super().cannot_attack(unit) else self._ways_to_shoot(unit)),
            *(key.does(partial(self.give, order)) for key, order in instead if not faults(self.view, order)),
        ]

    def _ways_to_shoot(self, unit: Unit) -> list[Command]:
        view, guns, found = self.view, self._gun_menu(unit), []
        if unit.can_fight and not unit.is_vehicle:
            found.append(
                keys.READY.does(partial(self._toggle, "ready"), "Ready to assault", ticked=self.ready)
            )
        if any(
            uses_marker(gun)
            for member in view.party(unit)
            for model in member.living
            for gun in guns_of(model)
        ):
            found.append(keys.AIM.does(partial(self._toggle, "aiming"), ticked=self.aiming))
        if guns.has_a_choice:
            is_chosen = bool(guns.prefer or guns.hold)
            found.append(keys.WEAPONS.does(lambda: dialogs.menu(self.window, guns.rows()), ticked=is_chosen))
        return found


class AssaultTool(AttackTool):
    """This tool gives the orders to charge in the Assault phase."""

    verb = "assault"

    def forgotten(self) -> list[Unit]:
        own = self.view.units_of(self.question.side)
        return [] if any(Mark.ASSAULTED in unit.marks for unit in own) else self.idle

    def end_command(self) -> Command:
        end, fighting = super().end_command(), any(unit.engaged for unit in self.view.units.values())
        return replace(end, label="On to the fighting") if fighting else end

    def order(self, unit: Unit, target: Unit) -> Assault:
        return Assault(unit.id, target.id)

    def survey(self, unit: Unit) -> tuple[Iterable[PossibleTarget], list[Overlay]]:
        view, reach = self.view, assault_reach(self.view, unit)
        enemies = [enemy for enemy in view.on_table(unit.side.other) if not enemy.joined]
        gaps = sorted(((e, gap_to(view, unit, e)) for e in enemies), key=lambda each: each[1])
        found = ((enemy, gap, faults(view, self.order(unit, enemy))) for enemy, gap in gaps)
        ring = RangeArea(
            tuple(footprints_of(view, unit)), reach, theme.lighter(self.colour, 0.4), inches(reach)
        )
        return found, [ring]

    def foresee(self, order: AttackOrder) -> tuple[FightForecast, list[Overlay]]:
        view, unit, target = self.view, self.view.units[order.unit], self.view.units[order.target]
        reasons = faults(view, order)
        planned = None if reasons else charge(view, unit, target, assault_reach(view, unit))
        forecast = planned and forecast_charge(view, unit, target)
        if not (planned and forecast):
            return FightForecast(sentences(reasons)), [_verdict(view, order, sentences(reasons[:1]), False)]
        ends = tuple(standing_at(view, key, path[-1]) for key, path in planned.paths.items())
        arrow = Arrow(centre_of(unit.footprints), centre_of(target.footprints), theme.WARNING)
        return forecast, [Ghosts(ends), arrow]
