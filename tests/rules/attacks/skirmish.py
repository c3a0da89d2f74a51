"""A few units with made-up stat lines, stood exactly where a test wants them, and played through the gate."""

import msgspec
from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.special_rules.definitions import parse_definition
from game.files.special_rules.library import library
from game.rules.assault.close_combat import Fight
from game.rules.assault.combat_result import next_combat
from game.rules.engine.tasks import Transaction
from game.rules.gate import Accepted, act
from game.rules.model.actions import Choose, RemoveCasualties, Roll, Shoot
from game.rules.model.questions import AskCasualties, AskResult, AskRoll, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.units import Mark, Whereabouts
from game.rules.phases.turn_sequence import Orders
from game.rules.special_rules.happening import reactions
from game.table.shapes import Base, Pose
from game.table.terrain import Table
from game.table.zones import Edge
from tests.rules.scenes import Scene, matchup


def ruled(rules):
    """Sorts rules into fields. Each is a built-in or library rule's name, or `name: {definition}` in YAML."""
    built_in = [Rule(rule) for rule in rules if rule in list(Rule)]
    named = [rule.partition(": ") for rule in rules if rule not in list(Rule)]
    special = [
        parse_definition(name, text, library()) if text else library().find(name) for name, _, text in named
    ]
    assert all(special), rules
    return {"rules": tuple(built_in), "special_rules": tuple(special)}


def gun(kind="assault", shots=1, range=24, S=4, AP=None, rules=(), name="gun", **more):
    return Weapon(name, WeaponType(kind), shots, range, S=S, AP=AP, **ruled(rules), **more)


def blade(*rules, name="blade", **more):
    return Weapon(name, WeaponType.MELEE, **ruled(rules), **more)


def men(count, *weapons, rules=(), name="Trooper", **stats):
    """On 1″ bases, so that distances come out whole."""
    line = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7, "base": Base(1.0)} | stats
    return Profile(name, count, weapons=weapons, **ruled(rules), **line)


def hulls(count=1, *weapons, armour=(12, 11, 10), rules=(), **stats):
    return Profile(
        "Tank", count, Base(4.0, 2.0), armour=armour, weapons=weapons, **ruled(rules), **{"BS": 3} | stats
    )


def unit(*profiles, at, type=None, rules=(), facing=90.0, step=1.0, notes=(), **state):
    """One rank, eastwards from `at`, with centres `step` apart. `at` may instead list every centre."""
    type = UnitType(type or ("vehicle" if profiles[0].armour else "infantry"))
    entry = Entry("", Slot.TROOPS, 100, profiles, type, **ruled(rules), notes=notes, capacity=20)
    points = at if isinstance(at, list) else [(at[0] + step * n, at[1]) for n in range(entry.size)]
    state["marks"] = frozenset(map(Mark, state.get("marks", ())))
    return entry, [Pose(x, y, facing) for x, y in points], state


class Skirmish(Scene):
    """The attacker's Shooting phase. Units are A1…, D1…, and are named so too.

    Each side also has a fleet runner far away, so that neither the phase nor the game ends by itself.
    """

    def __init__(self, attackers, defenders, terrain=(), first=None):
        sides, armies, units = {Side.ATTACKER: attackers, Side.DEFENDER: defenders}, {}, {}
        for side, corner in zip(Side, ((119, 1), (119, 119)), strict=True):
            sides[side] = [*sides[side], unit(men(1), at=corner, rules=["fleet"])]
            names = (f"{side.label[0]}{number}" for number in range(1, 99))
            armies[side] = Army(side, tuple(replace(entry, name=next(names)) for entry, _, _ in sides[side]))
        blank = State.blank(
            replace(matchup("pursuit", [], []), armies=armies, table=Table("test", 120, 120, tuple(terrain)))
        )
        specs = [*sides[Side.ATTACKER], *sides[Side.DEFENDER]]
        for made, (_, poses, state) in zip(blank.units.values(), specs, strict=True):
            models = tuple(replace(model, pose=pose) for model, pose in zip(made.models, poses, strict=True))
            place = Whereabouts.ABOARD if "aboard" in state else Whereabouts.TABLE
            units[made.id] = replace(made, models=models, place=place, **state)
        turn = {"turn": 1, "active": Side.ATTACKER, "first": Side.ATTACKER, "phase": Phase.SHOOTING}
        edges = {Side.ATTACKER: Edge.SOUTH, Side.DEFENDER: Edge.NORTH}
        game = Transaction(
            replace(blank, units=units, edges=edges, step=len(blank.matchup.scenario.steps), **turn),
            reactions,
        )
        combat = next_combat(game.view)
        game.then(*([first] if first else [Fight(combat)] if combat else []), Orders(Phase.SHOOTING))
        game.run_to_next_question()
        super().__init__(game.state)

    def do(self, action):
        """Whatever is left waiting must survive being saved."""
        super().do(action)
        for task in self.state.agenda:
            assert msgspec.json.decode(msgspec.json.encode(task), type=type(task)) == task
        return self

    def shoot(self, unit="A1", target="D1", **more):
        return self.do(Shoot(unit, target, **more))

    def refuses(self, unit="A1", target="D1", **more):
        return self.refusal(Shoot(unit, target, **more))

    def fight(self):
        return self.do(Choose("roll"))

    def dice(self, purpose, *faces):
        """The referee must be asking for exactly these dice."""
        assert isinstance(self.question, AskRoll), self.question
        assert (self.question.purpose, self.question.dice) == (purpose, len(faces))
        return self.do(Roll(faces))

    def remove(self, *models):
        assert isinstance(self.question, AskCasualties), self.question
        return self.do(RemoveCasualties(models))

    def needs(self, kind):
        return [line.needs for line in self.lines(kind)]

    def wounds(self, id):
        return [model.wounds for model in self[id].models]

    @property
    def settled(self):
        """Whether the attack is over, and the phase goes on."""
        return getattr(self.question, "phase", None) is Phase.SHOOTING


def played_out(state, action, rng):
    """The state once an attack is over, with seeded dice and suggested answers."""
    while True:
        outcome = act(state, action)
        assert isinstance(outcome, Accepted), outcome
        state, question = outcome.state, outcome.state.question
        if not (isinstance(question, AskCasualties | AskResult) or _follows(question)):
            return state
        action = answer_to(state.view(), rng)


def _follows(question):
    if isinstance(question, AskRoll):
        return question.follows and question.purpose not in ("morale", "roll_off")
    return getattr(question, "topic", None) is Topic.LOSE_WEAPON


def answer_to(view, rng):
    if isinstance(view.question, AskRoll):
        return Roll(tuple(rng.randint(1, 6) for _ in range(view.question.dice)))
    return suggest(view, rng)


def duel(firers, targets, gap=10, terrain=(), **state):
    """One unit facing another across `gap` inches, for models on 1″ bases."""
    return Skirmish([unit(firers, at=(20, 10), **state)], [unit(targets, at=(20, 11 + gap))], terrain)
