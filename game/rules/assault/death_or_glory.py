"""Death or glory: one model's stand against a tank."""

from game.rules.assault.close_combat_weapons import close_combat_hits, grenades
from game.rules.attacks.armour_rolls import armour_text
from game.rules.attacks.attack_stats import defence_of, guns_of
from game.rules.attacks.casualties import take_wounds
from game.rules.attacks.hits import Hit, gun_hit, point_blank
from game.rules.attacks.impact import can_harm, expected_kills, impact
from game.rules.attacks.landed_hits import Hits
from game.rules.attacks.notes_for_players import fighting_notes, log_notes
from game.rules.attacks.sight_and_cover import Hull, hull_of
from game.rules.attacks.wounds_and_vehicle_damage import EnterAttack, RollAttack
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import AskChoice, Choice, Question, Topic
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does
from game.rules.movement.allowance import is_mobile
from game.table.shapes import gap_between, nearest_pair

STAND_ASIDE = "stand aside"


def front_of(unit: Unit, tank: Unit) -> Hull | None:
    """Gives the front armour of the tank nearest to a unit, or None if it has no armour values."""
    if not defence_of(tank).armoured:
        return None
    return hull_of(tank, tank.figures[nearest_pair(unit.footprints, tank.footprints)[2]].number, 0)


def heaviest_hit(view: View, unit: Unit, model: Model, tank: Unit) -> Hit | None:
    """Gives a model's best single hit against a tank's front, or None if the stats do not say."""
    blows = [blow for blow, _ in close_combat_hits(view, unit, model)] + list(grenades(view, unit, model))
    blows += [gun_hit(point_blank(view, unit, model, gun), None) for gun in guns_of(model)]
    hull, known = front_of(unit, tank), [blow for blow in blows if blow.S is not None]
    return max(known, key=lambda blow: expected_kills(view, blow, tank, [hull])) if hull and known else None


class DeathOrGlory(Task, frozen=True, tag="DeathOrGlory"):
    """A unit that has held its nerve may have one model stand in a tank's way."""

    unit: str
    tank: str

    def begin(self, game: Transaction) -> Question | None:
        unit, tank = game.unit(self.unit), game.unit(self.tank)
        if not unit.footprints or not tank.footprints:
            return None
        nearest_first = sorted(unit.figures, key=lambda f: gap_between([f.footprint], tank.footprints))
        kinds: dict[object, Model] = {}
        for figure in nearest_first:
            kinds.setdefault(unit.models[figure.number].profile, unit.models[figure.number])
        return AskChoice(
            Topic.DEATH_OR_GLORY,
            (
                Choice(STAND_ASIDE, "Stand aside"),
                *(self._choice(game.view, model) for model in kinds.values()),
            ),
            side=unit.side,
            title="Death or glory",
            text=f"One model of {unit.name} may strike once at {tank.name}, and dies unless that stops it.",
            unit=unit.id,
            target=tank.id,
        )

    def _choice(self, view: View, model: Model) -> Choice:
        unit, tank = view.units[self.unit], view.units[self.tank]
        blow, hull = heaviest_hit(view, unit, model, tank), front_of(unit, tank)
        hint = "You will enter the result"
        if blow and hull:
            hopeless = "" if can_harm(view, blow, tank, [hull]) else ". It cannot succeed"
            hint = f"{capitalised(blow.name)}: {armour_text(impact(view, blow, tank), [hull])}{hopeless}"
        return Choice(str(model.number), f"{model.profile.name or unit.name} stands firm", hint)

    def chosen(self, game: Transaction, option: str) -> None:
        unit, tank = game.unit(self.unit), game.unit(self.tank)
        if option == STAND_ASIDE:
            game.log("tank_shock", f"{does(unit, 'stand')} aside", unit.id, target=tank.id)
            return
        model = unit.models[int(option)]
        text = f"{model.profile.name or unit.name} stands in the way of {tank.name}"
        game.log("fight", text, unit.id, target=tank.id)
        log_notes(game, unit.id, fighting_notes([unit, tank]))
        blow, hull = heaviest_hit(game.view, unit, model, tank), front_of(unit, tank)
        game.then(DeathOrGloryResult(unit.id, model.number, tank.id, _running(tank)))
        if blow and hull:
            game.then(RollAttack((Hits(blow, tank.id, 1, (hull,)),)))
        else:
            text = f"One automatic hit on the front armour of {tank.name}. Enter the damage."
            strength = model.profile.S or game.view.rules.stand_in.S
            game.then(EnterAttack(unit.side, unit.id, tank.id, (tank.id,), text, 1, strength))


def _running(tank: Unit) -> int:
    return sum(map(is_mobile, tank.living))


class DeathOrGloryResult(Task, frozen=True, tag="Glory"):
    """Kills the model that stood firm, unless fewer than `running` of the tanks can now move."""

    unit: str
    model: int
    tank: str
    running: int

    def begin(self, game: Transaction) -> Question | None:
        wounds = game.unit(self.unit).models[self.model].wounds
        if wounds > 0 and _running(game.unit(self.tank)) >= self.running:
            game.log("tank_shock", f"{does(game.unit(self.tank), 'roll')} on", self.tank, target=self.unit)
            take_wounds(game, self.unit, {self.model: wounds})
        return None
