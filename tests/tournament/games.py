"""The games of the tournament. Each is settled by a seed and its number alone."""

import time
from collections import Counter
from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.advisor.suggest import NoRoom
from game.armies.army import Slot
from game.files.armies.army_files import read_army
from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.missions.scoring import outcome, score
from game.rules.model.actions import LeaveOut
from game.rules.model.questions import AskRoll
from game.rules.model.sides import Side
from game.table.random_terrain import TerrainCrossing, TerrainDensity, generate_terrain
from tests.tournament.players import PLAYERS

FAMILIES = ("horde", "elite", "mechanised")
_MOST_ACTIONS = 20_000


class Fixture(Struct, frozen=True):
    """One game. The first of the `players` has the `role`, and both have the same kind of army."""

    players: tuple[str, str]
    role: Side
    mission: str
    army: str
    points: int
    seed: str


class Played(Struct, frozen=True):
    """The first player's `result` is 1 for a win, 0.5 for a draw and 0 for a loss."""

    fixture: Fixture
    result: float
    lead: int
    thinking: dict[str, float]


def fixtures(players, missions, armies, points, games, seed):
    """Lists games in pairs, which differ only in who has which role."""
    found = []
    for pair in range((games + 1) // 2):
        mission, rounds = missions[pair % len(missions)], pair // len(missions)
        # The missions take turns at each army, whatever the two lists' lengths have in common.
        army = armies[(rounds + pair % len(missions)) % len(armies)]
        name = f"{seed} {' '.join(players[1:])} {pair}"
        found += [Fixture(players, role, mission, army, Random(name).choice(points), name) for role in Side]
    return found


def matchup_of(fixture):
    """Makes the match-up, on a table of its own with random terrain."""
    dice, family = Random(fixture.seed), fixture.army if fixture.army in FAMILIES else FAMILIES[0]
    points = (
        fixture.points if fixture.army in FAMILIES else min(fixture.points, int(_army(fixture.army).points))
    )
    matchup = make_matchup(fixture.mission, family, family, points, "open")
    density = dice.choice(list(TerrainDensity))
    crossing = dice.choices(list(TerrainCrossing), (3, 2, 1))[0]
    terrain = generate_terrain(matchup.table, matchup.rules.terrain, dice.getrandbits(32), density, crossing)
    matchup = replace(matchup, table=replace(matchup.table, terrain=terrain))
    if fixture.army in FAMILIES:
        return matchup
    limits = {side: matchup.scenario.forces[side].share * points for side in Side}
    return replace(
        matchup, armies={side: _cut_to(_army(fixture.army), limits[side], fixture.seed) for side in Side}
    )


@cache
def _army(path):
    return read_army(path).army


def _cut_to(army, limit, seed):
    """Takes a leader, two Troops and then other units at random, for as long as they fit."""
    shuffled = Random(seed).sample(army.entries, len(army.entries))
    leaders = sorted((entry for entry in shuffled if entry.slot is Slot.HQ), key=lambda entry: entry.cost)[:1]
    troops = [entry for entry in shuffled if entry.slot is Slot.TROOPS][:2]
    rest = [entry for entry in shuffled if not any(entry is other for other in leaders + troops)]
    taken = []
    for entry in leaders + troops + rest:
        if entry.cost and sum(each.cost for each in taken) + entry.cost <= limit:
            taken.append(entry)
    return replace(army, entries=tuple(taken))


def play(fixture, players=PLAYERS):
    """Plays one game, and returns it with its result. Each player sees only its own side's View."""
    game = Game.new(matchup_of(fixture), seed=fixture.seed)
    names = {fixture.role: fixture.players[0], fixture.role.other: fixture.players[1]}
    thinking = Counter()
    while question := game.question:
        if isinstance(question, AskRoll):
            game.roll()
            continue
        view, name, began = game.view(side=question.side), names[question.side], time.process_time()
        try:
            action = players[name](view, game.advisor_chance())
        except NoRoom as error:
            action = LeaveOut(error.unit)
        thinking[name] += time.process_time() - began
        if isinstance(refusal := game.act(action), Refusal) or game.at > _MOST_ACTIONS:
            raise RuntimeError(f"{name} is stuck at action {game.at} of {fixture}: {action}, {refusal}")
    winner, totals = outcome(game.view()).winner, score(game.view())
    result = {fixture.role: 1.0, fixture.role.other: 0.0}.get(winner, 0.5)
    return game, Played(fixture, result, totals[fixture.role] - totals[fixture.role.other], dict(thinking))


def result_of(fixture, lost=None):
    """Plays one game for a worker, and saves it in the folder `lost` unless it was won."""
    game, played = play(fixture)
    if lost and played.result < 1:
        lost.mkdir(parents=True, exist_ok=True)
        game.save(lost / f"{fixture.players[0]} as {fixture.role} in {fixture.mission}, {fixture.seed}.json")
    return played
