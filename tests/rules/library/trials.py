"""Plays one small scene with dictated dice, with a rule and without it, and measures what happened.

A1 acts on D1. Unless a case says otherwise, each is one model with 3 in every stat, 3 Wounds, 1 Attack, Ld 7
and no save, and A1's gun is Strength 4.
"""

import random
from itertools import chain, repeat

from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.rules.assault.close_combat import Fight
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import changed_roll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import Choose, Roll, Shoot, UseRule
from game.rules.model.questions import AskChoice, AskMove, AskPhase, AskRoll, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status
from game.rules.morale.leadership import regroup_faults
from game.rules.morale.morale_tests import MoraleTest
from game.rules.morale.pinning import PinningTest
from game.rules.phases.turn_sequence import Orders
from game.rules.shooting.legality import shoot_faults
from game.rules.special_rules.happening import RuleMoment, reactions
from game.rules.special_rules.ordered_rules import usable_rules
from game.rules.special_rules.reminders import reminders_now
from tests.rules.attacks.skirmish import Skirmish, blade, gun, hulls, men, unit
from tests.rules.scenes import piece

USUAL_DICE = {"to_hit": "5", "to_wound": "5", "armour": "4", "morale": "6", "pinning": "6", "back": "1"}
"""Any other die is a 1. `back` is for D1's own rolls to hit and to wound."""
TANK = {"armour": (12, 12, 12)}


class Trial:
    """`steps` are played in order. `on` says who has the rule.

    That is the model of `a` or `d`, A1's `weapon`, or a model that stands `reach` inches from A1 or D1, as in
    `friend of a` and `foe of a`.
    """

    def __init__(self, rules, steps, on="a", a=(), d=(), weapon=(), dice=(), **scene):
        self.asked, self.reminded, self.rules, self._fights = [], set(), rules, 0
        self._dice = {
            purpose: chain(map(int, faces), repeat(int(faces[-1])))
            for purpose, faces in (USUAL_DICE | dict(dice)).items()
        }
        steps = steps.split(", ")
        self.game = _scene(rules, steps, on, dict(a), dict(d), dict(weapon), **scene)
        for step in steps:
            self._begin(step, scene.get("outnumbered", 0))
            self._settle()

    def _begin(self, step, outnumbered):
        game = self.game
        tests = {
            "morale": MoraleTest("A1", "", outnumbered),
            "their morale": MoraleTest("D1", ""),
            "pinning": PinningTest("A1", 99),
        }
        if step in ("shoot", "shoot again", "be shot"):
            self._shoot(*(("D1", "A1") if step == "be shot" else ("A1", "D1")), again=step != "shoot")
        elif step == "use":
            for each in usable_rules(game.view, game["A1"]):
                game.do(
                    UseRule("A1", each.rule, "D1" if "D1" in each.targets else next(iter(each.targets), None))
                )
        elif step in ("engaged", "fight", "charge"):
            _change(game, "A1", foes=("D1",))
            _change(game, "D1", foes=("A1",))
            self._run(*[Fight(("A1", "D1"))] * (step != "engaged"))
        elif step == "their morale" and game.lines("combat_result"):
            game.do(Roll((1, 1)))
        elif step in tests:
            self._run(tests[step])
        elif step == "their turn":
            game.state = replace(game.state, active=Side.DEFENDER)
        elif step in ("movement", "assault"):
            game.state = replace(game.state, phase=Phase(step))
            self._run()
        elif step != "stand":
            self._run(RuleMoment(step))

    def _shoot(self, firer, target, again):
        game = self.game
        if again:
            game.state = replace(game.state, active=game[firer].side)
            _change(game, firer, marks=game[firer].marks - {Mark.SHOT})
            self._run()
        if not shoot_faults(game.view, Shoot(firer, target)):
            game.shoot(firer, target)

    def _run(self, *tasks):
        game = Transaction(self.game.state, reactions)
        game.abandon_agenda()
        game.then(*tasks, Orders(game.state.phase))
        game.run_to_next_question()
        self.game.state = game.state

    def _settle(self):
        """Answers every question until the step is over. A fight is over at its result."""
        game = self.game
        while True:
            self.reminded |= {(each.rule, each.override) for each in reminders_now(game.view)}
            question = game.question
            if question is None or isinstance(question, AskPhase | AskMove):
                return
            if (
                getattr(question, "purpose", "") == "fall_back"
                or len(game.lines("combat_result")) > self._fights
            ):
                self._fights = len(game.lines("combat_result"))
                return
            if isinstance(question, AskRoll):
                is_back = question.unit == "D1" and question.purpose in ("to_hit", "to_wound")
                purpose = "back" if is_back else question.purpose
                faces = self._dice.get(purpose, repeat(1))
                self.asked.append((purpose, question.dice))
                game.do(Roll(tuple(next(faces) for _ in range(question.dice))))
            elif isinstance(question, AskChoice) and question.topic in (Topic.USE_RULE, Topic.FIGHT):
                game.do(Choose(question.choices[0].key))
            else:
                game.do(suggest(game.view, random.Random(1)))

    def _needs(self, kind, id="A1"):
        return next((line.needs for line in self.game.lines(kind) if line.unit == id), None)

    def _lost(self, id):
        return sum(model.profile.wounds - model.wounds for model in self.game[id].models)

    def _rolled(self, purpose):
        return sum(count for asked, count in self.asked if asked == purpose)

    def measure(self, name):
        game = self.game
        a, d, blows = game["A1"], game["D1"], [line.unit for line in game.lines("to_hit")]
        if name.endswith("_dice"):
            return self._rolled(name.removesuffix("_dice"))
        return {
            "hit": lambda: self._needs("to_hit"),
            "hit_back": lambda: self._needs("to_hit", "D1"),
            "wound": lambda: self._needs("to_wound"),
            "save": lambda: self._needs("save"),
            "save_back": lambda: self._needs("save", "D1"),
            "needs": lambda: [line.needs for line in game.lines("to_hit") if line.unit == "A1"],
            "their_morale": lambda: self._needs("morale", "D1"),
            "first": lambda: blows[0][0],
            "morale": lambda: self._needs("morale"),
            "lost": lambda: self._lost("D1"),
            "hurt": lambda: self._lost("A1"),
            "wounds": lambda: a.models[0].wounds,
            "order": lambda: "".join(id[0] for id in blows),
            "flees": lambda: a.falling_back,
            "pinned": lambda: Status.PINNED in a.status,
            "may_regroup": lambda: not regroup_faults(game.view, a),
            "breaches": lambda: sum(line.passed for line in game.lines("armour")),
            "damage": lambda: (
                "wrecked" if d.is_lost else " ".join(sorted(s.label for s in d.models[0].damage))
            ),
            "own_damage": lambda: " ".join(sorted(s.label for s in a.models[0].damage)),
            "result": lambda: game.lines("combat_result")[0].detail.split(" (")[0],
            "advance": lambda: changed_roll(Situation(game.view, a), DiceTest(dice=2), "advance").test.total(
                (1, 5, 6)
            ),
            "type": lambda: str(a.type),
            "on_table": lambda: a.on_table,
            "tags": lambda: {tag for tag in _TAGS if Situation(game.view, a, a.models[0]).has(tag)},
            "their_tags": lambda: {tag for tag in _TAGS if Situation(game.view, d).has(tag)},
            "reminded": lambda: {override for rule, override in self.reminded if rule in self.rules},
        }[name]()


_TAGS = (
    *("fleet", "character", "tank", "heavy armour", "does not screen", "assaults after firing"),
    *("cannot act", "cannot assault", "cannot fight", "must charge", "icon"),
)


def _scene(rules, steps, on, a, d, weapon, gap=10, reach=3, cover=False, others=(), outnumbered=0):
    fighting = not {"fight", "charge", "engaged"}.isdisjoint(steps)
    ay = 10
    dy = ay + sum(2 if "armour" in spec else 0.5 for spec in (a, d)) + (0 if fighting else gap)

    def placed(spec, id, y, weapons):
        state = {key: spec.pop(key) for key in ("marks", "speed", "type") if key in spec}
        wounds, damage, count = spec.pop("wounds", None), spec.pop("damage", ()), spec.pop("count", 1)
        spec["rules"] = [*spec.get("rules", ()), *(rules if on == id else ())]
        profile = (
            hulls(count, *weapons, **spec) if "armour" in spec else men(count, *weapons, **{"W": 3} | spec)
        )
        if "charge" in steps and id == "a":
            state["marks"] = [*state.get("marks", ()), "charging"]
        return unit(profile, at=(20, y), facing=90.0 if id == "a" else 270.0, **state), wounds, damage

    weapon["rules"] = [*weapon.get("rules", ()), *(rules if on == "weapon" else ())]
    guns = [
        gun(name=f"gun {n}", **{k: v for k, v in weapon.items() if k != "count"})
        for n in range(weapon.get("count", 1))
    ]
    arms = [blade(*weapon["rules"])] if fighting else guns
    (first, *a_state), (second, *d_state) = (
        placed(a, "a", ay, arms),
        placed(d, "d", dy, [gun()] * ("be shot" in steps)),
    )
    sides = {"a": [first], "d": [second]}
    if " of " in on:
        others = [*others, (on, rules)]
    for place, carried in others:
        relation, _, whose = place.partition(" of ")
        side = whose if relation == "friend" else "ad".replace(whose, "")
        width = 1 if "armour" in {"a": a, "d": d}[whose] else 0.5
        at = (20 - width - 0.5 - reach, ay if whose == "a" else dy)
        sides[side].append(unit(men(1, Ld=9, rules=carried), at=at))
    terrain = [piece("ruins", 18, dy - 0.5, 25, dy + 2)] if cover else []
    game = Skirmish(sides["a"], sides["d"], terrain, first=Orders(Phase.SHOOTING))
    for id, (wounds, damage) in (("A1", a_state), ("D1", d_state)):
        made = game[id]
        models = tuple(
            replace(model, wounds=wounds[n] if wounds else model.wounds, damage=frozenset(damage))
            for n, model in enumerate(made.models)
        )
        _change(game, id, models=models)
    return game


def _change(game, id, **fields):
    game.state = replace(game.state, units={**game.state.units, id: replace(game[id], **fields)})
