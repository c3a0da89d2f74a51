"""Small games for tests: made-up armies, put in position and played through the real gate."""

from functools import cache

from msgspec.structs import replace

from game.armies.army import Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Weapon, WeaponType
from game.bundled import ASSETS, SCENARIOS
from game.files.rulebook import read_rulebook
from game.files.scenarios.scenario_files import read_scenario
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.gate import Refusal, act, begin
from game.rules.model.actions import Choose, Done, EnterResult, Loss, Move, Path, Place, Roll
from game.rules.model.events import EdgeChosen, FirstPlayerSettled, SentOffTable, StepBegan
from game.rules.model.matchup import Matchup
from game.rules.model.questions import AskChoice, AskPhase, AskResult, Topic
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.units import Whereabouts
from game.rules.movement.allowance import moving_models
from game.rules.movement.paths import origin_of
from game.rules.phases.turn_sequence import PlayerTurn
from game.rules.special_rules.happening import reactions
from game.table.shapes import MM, Base, Pose
from game.table.terrain import Table, TerrainKind, TerrainPiece
from game.table.zones import Edge

ATTACKER, DEFENDER = Side
RULES = read_rulebook(ASSETS / "rules.yaml")
BASE = 25 * MM
RADIUS = BASE / 2
RIFLE = Weapon("rifle", WeaponType.RAPID_FIRE, range=24, S=3)
TROOPER = Profile("Trooper", WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7, Sv=5, weapons=(RIFLE,))


def squad(models=5, *, name="Squad", points=100, slot=Slot.TROOPS, profile=TROOPER, **fields):
    return Entry(name, slot, points, (replace(profile, count=models),), **fields)


def vehicle(*, name="Tank", points=100, slot=Slot.HEAVY_SUPPORT, count=1, **fields):
    gun = Weapon("gun", WeaponType.HEAVY, range=36, S=6)
    hull = Profile("Hull", count, Base(4.5, 3), BS=3, armour=(12, 11, 10), weapons=(gun, gun))
    return Entry(name, slot, points, (hull,), **{"type": UnitType.VEHICLE, **fields})


def carrier(**fields):
    return vehicle(**{"name": "Carrier", "points": 50, "slot": Slot.NONE, "capacity": 10, **fields})


def piece(kind, west, south, east, north):
    outline = (west, south), (east, south), (east, north), (west, north)
    return TerrainPiece(TerrainKind(kind), outline, RULES.terrain[TerrainKind(kind)])


def rank(x, y, models=5, facing=90.0, pitch=1.5):
    """Centres in a row, running east from a point."""
    return tuple(Pose(x + pitch * n, y, facing) for n in range(models))


@cache
def _scenario(name, options):
    return read_scenario(SCENARIOS / f"{name}.yaml", dict(options))


def matchup(name, attackers, defenders, points=1000, terrain=(), **options):
    scenario = _scenario(name, tuple((key.replace("_", "-"), value) for key, value in options.items()))
    armies = {ATTACKER: Army("Them", tuple(attackers)), DEFENDER: Army("Us", tuple(defenders))}
    return Matchup(scenario, armies, points, Table("Test", terrain=tuple(terrain)), RULES)


class Scene:
    """A game that a test plays. `scene["A1"]` is a unit."""

    def __init__(self, state):
        self.state = state

    @classmethod
    def new(cls, *args, **kwargs):
        return cls(begin(matchup(*args, **kwargs)).state)

    @property
    def view(self):
        return self.state.view()

    @property
    def question(self):
        return self.state.question

    def __getitem__(self, id):
        return self.state.units[id]

    def do(self, *actions):
        for action in actions:
            result = act(self.state, action)
            assert not isinstance(result, Refusal), (result, self.question)
            self.state = result.state
        return self

    def by_referee(self, change):
        """Makes a change as the rules would, by a function of the Transaction."""
        game = Transaction(self.state)
        change(game)
        game.run_to_next_question()
        self.state = game.state
        return self

    def refusal(self, action):
        result = act(self.state, action)
        assert isinstance(result, Refusal), f"{action} was accepted"
        return " | ".join(result.reasons)

    def roll(self, *faces, unit=None, purpose=None):
        assert purpose is None or getattr(self.question, "purpose", None) == purpose, self.question
        return self.do(Roll(faces, unit))

    def choose(self, option):
        return self.do(Choose(option))

    def place(self, id, x, y, quarry=None, **shape):
        return self.do(Place(id, rank(x, y, len(self[id].living), **shape), quarry))

    def step(self, id, *offsets, **fields):
        """A move of a whole unit by way of offsets from where it began."""
        paths = []
        for member, model in moving_models(self.view, self[id]):
            start = origin_of(model)
            poses = tuple(Pose(start.x + dx, start.y + dy, start.facing) for dx, dy in offsets)
            paths.append(Path(member.id, model.number, poses))
        return Move(id, tuple(paths), **fields)

    def skip_to(self, phase, side=None, turn=None):
        """Ends phases until this one is being asked for."""
        while not (
            isinstance(self.question, AskPhase)
            and self.question.phase == phase
            and side in (None, self.state.active)
            and turn in (None, self.state.turn)
        ):
            self.do(Choose("declare") if isinstance(self.question, AskChoice) else Done())
        return self

    def skip(self):
        """Ends phases until something else is asked."""
        while isinstance(self.question, AskPhase):
            self.do(Done())
        return self

    def enter(self, winner=None, **killed):
        """Enters an attack's result: so many models of each unit killed."""
        if isinstance(self.question, AskChoice) and self.question.topic is Topic.FIGHT:
            self.choose("enter")
        assert isinstance(self.question, AskResult), self.question
        losses = (
            Loss(id, m.number, m.wounds)
            for id, count in killed.items()
            for m in self[id].living[::-1][:count]
        )
        return self.do(EnterResult(tuple(losses), winner))

    def lines(self, kind):
        return [line for line in self.state.log if line.kind == kind]

    def ys(self, id):
        return [place.y for place in self[id].footprints]


def battle(attackers, defenders, terrain=(), first=ATTACKER, prepare=None, terms=None, **options):
    """Turn 1 of a battle with no mission's rules in play: the attacker has the south edge.

    Each army is a list of (entry, where). `where` is poses, or the start of a rank, or `aboard` for a squad
    in its transport; an entry with a transport gives that one's place third. `prepare` gets the Draft.
    `terms` is a Battle, to play by in place of the usual one.
    """
    agreed = matchup(
        "pursuit", [a[0] for a in attackers], [d[0] for d in defenders], terrain=terrain, **options
    )
    if terms:
        agreed = replace(agreed, scenario=replace(agreed.scenario, battle=terms))
    game = Transaction(State.blank(agreed), reactions)
    game.emit(
        EdgeChosen(ATTACKER, Edge.SOUTH), FirstPlayerSettled(first), StepBegan(len(agreed.scenario.steps))
    )
    places = [where for _, *wheres in (*attackers, *defenders) for where in wheres]
    for unit, where in zip(game.view.units.values(), places, strict=True):
        if where == "aboard":
            game.emit(SentOffTable(unit.id, Whereabouts.ABOARD, game.view.transport_of(unit).id))
        elif where == "reserve":
            game.emit(SentOffTable(unit.id, Whereabouts.RESERVE))
        else:
            facing = 90.0 if unit.side is ATTACKER else 270.0
            poses = where if isinstance(where[0], Pose) else rank(*where, unit.size, facing)
            unit_operations.put_down(game, [unit], poses)
    if prepare:
        prepare(game)
    game.then(PlayerTurn(1, first))
    game.run_to_next_question()
    return Scene(game.state)
