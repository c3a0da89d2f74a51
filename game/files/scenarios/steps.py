"""The vocabulary of set-up steps. Each is checked against what the steps before it have done."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypedDict, get_args

from msgspec.structs import replace

from game.armies.force_charts import Force
from game.files.scenarios.ground_steps import GROUND_STEP_KEYS, read_ground_step
from game.files.scenarios.options import find_name
from game.files.scenarios.terms import TermReader
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, did_you_mean, one_of, quoted, whole_number_between
from game.files.yaml.reader import AllowedKeys, Fields
from game.files.yaml.tree import MappingNode, Node, ScalarNode
from game.rules.model.mission_terms import WHOSE, Distance, EdgeTest, parts_of
from game.rules.model.scenario import (
    ChooseEdge,
    ChooseQuarter,
    Deploy,
    FirstTurn,
    LineUp,
    PickGroup,
    PickInSecret,
    Quota,
    RolledMove,
    RollNumber,
    RollOff,
    Split,
    Step,
    Who,
    Zone,
)
from game.rules.model.sides import Side

MOST_STEPS = 100

_EVERY_STEP = AllowedKeys("step", "title", "text")
_KEYS = {
    "split": _EVERY_STEP + AllowedKeys("side", "quota", "chosen", "rest"),
    "pick in secret": _EVERY_STEP + AllowedKeys("side", "share", "called", "immune"),
    "roll off": _EVERY_STEP,
    "choose edge": _EVERY_STEP + AllowedKeys("side", "edges", "other", "as"),
    "deploy": _EVERY_STEP + AllowedKeys("side", "group", "alternate", "region", "order", "may reserve"),
    "line up": _EVERY_STEP + AllowedKeys("side", "group", "edge", "behind", "ranks", "rank gap"),
    "rolled move": _EVERY_STEP + AllowedKeys("side", "group", "dice", "towards"),
    "first turn": _EVERY_STEP + AllowedKeys("goes to", "attacker on"),
    **{name: _EVERY_STEP + keys for name, keys in GROUND_STEP_KEYS.items()},
}
_QUOTA = AllowedKeys("units", "per", "at least")

read_side = one_of("a side", Side)
_step_name = one_of("a step", _KEYS)
_who: Callable[[str], Who] = one_of("a side", get_args(Who))
_towards: Callable[[str], Any] = one_of("a direction", ("own edge", "quarry"))


class _TitleAndText(TypedDict):
    title: str
    text: str


def read_share(text: str) -> float:
    """Reads a share of the points limit, such as `1/4` or `50%`. Raises UnreadableValue."""
    share = parse_values.share(text)
    if not 0 < share <= 10:
        raise UnreadableValue(f"{quoted(text)} is not a share of the points limit, such as 1/4 or 50%")
    return share


class StepReader:
    """Reads the steps in order, following who has made and placed which groups."""

    def __init__(
        self,
        scenario: Fields,
        forces: dict[Side, Force],
        zones: dict[str, Zone],
        terms: TermReader | None = None,
    ) -> None:
        self.reader = scenario.reader
        self.terms = terms or TermReader(scenario)
        self.overlaps = False
        """Its groups may overlap, so whether every unit comes on is found by trying each kind of unit."""
        self.picked: dict[str, None] = {}
        """These groups have been made by `pick` steps."""
        all_read = len(zones) == len(scenario.pairs("zones"))
        self.zoned = {zone.side for zone in zones.values()} if all_read else set(Side)
        self.owner = {lot: side for side, force in forces.items() for lot in force.lots}
        """Whose each group is."""
        self.placed: dict[str, Node] = {}
        """Each group that is on the table, with the step that put it there."""
        self.deployed: dict[Side, Node] = {}
        """Each side that has deployed all that it does not hold in reserve."""
        self.lined_up: dict[str, LineUp] = {}
        self.picks: list[Fields] = []
        self.done: set[str] = set()
        self.rolled: set[str] = set()
        """These numbers have been rolled."""
        self.rolled_sides: dict[str, Node] = {}
        """Which of the last roll-off's winner and loser have deployed."""
        # After a faulty step, what seems to be missing may be what it was meant to do. That is no new fault.
        self.unknown_step = self.in_doubt = False
        self.doubtful_groups: dict[str, None] = {}

    def steps(self, scenario: Fields) -> tuple[Step, ...]:
        """Reads a scenario's steps, leaving out those that are too faulty to build."""
        nodes = scenario.items("steps")
        if len(nodes) > MOST_STEPS:
            self.reader.fault(
                nodes[MOST_STEPS], f"the scenario has more than the limit of {MOST_STEPS} steps"
            )
        steps = tuple(step for node in nodes[:MOST_STEPS] if (step := self.step(node)))
        if scenario.require("steps") and "first turn" not in self.done:
            self.out_of_order(
                nodes[-1] if nodes else scenario.at("steps"), "the last step must be “first turn”"
            )
        self.in_doubt |= not nodes
        self.unknown_step |= not nodes
        return steps

    def lack(self, node: Node, cause: str) -> None:
        """Records a fault of units that are not placed, unless a faulty step may have placed them."""
        if not self.in_doubt:
            self.reader.fault(node, cause)

    def out_of_order(self, node: Node, cause: str) -> None:
        """Records a fault of a step that is missing, unless an unknown step may be it."""
        if not self.unknown_step:
            self.reader.fault(node, cause)

    def step(self, node: Node) -> Step | None:
        """Reads one step by the method of its name, or returns None if it is too faulty to build."""
        pairs = self.reader.pairs(node, "a step") if isinstance(node, MappingNode) else []
        given = next((v for key, v in pairs if parse_values.closest_match(key.text, ["step"], 0.8)), None)
        if given is None and isinstance(node, MappingNode):
            self.reader.fault(node, f"a step needs “step”, which is one of: {', '.join(_KEYS)}")
            name = None
        else:
            name = self.reader.value(given or node, "step", _step_name, None)
        if name is None and isinstance(given, ScalarNode):
            name = parse_values.closest_match(given.text, _KEYS)
        if name is None:
            self.unknown_step = self.in_doubt = True
            made = (value for key, value in pairs if parse_values.word_key(key.text) in ("chosen", "rest"))
            self.doubtful_groups |= {value.text: None for value in made if isinstance(value, ScalarNode)}
            return None
        if "first turn" in self.done:
            self.reader.fault(node, "no step can come after “first turn”, which ends the set-up")
        mapping = node if isinstance(node, MappingNode) else MappingNode(node.line, [])
        fields = self.reader.fields(mapping, f"the step “{name}”", _KEYS[name])
        told: _TitleAndText = {"title": fields.name("title", name.capitalize()), "text": fields.prose("text")}
        step: Step | None
        if name in GROUND_STEP_KEYS:
            step = self.ground_step(name, fields, told)
        else:
            step = getattr(self, name.replace(" ", "_"))(fields, told)
        for distance in (part for part in parts_of(step) if isinstance(part, Distance) and part.rolled):
            if distance.rolled not in self.rolled:
                self.out_of_order(
                    node, f"the number {quoted(distance.rolled)} is not rolled until a later step"
                )
        self.rolled |= {step.named} if isinstance(step, RollNumber) else set()
        self.done.add(name)
        self.in_doubt |= step is None
        return step

    def ground_step(self, name: str, fields: Fields, told: _TitleAndText) -> Step | None:
        """Reads one of the steps that place no units, and notes what it makes."""
        step = read_ground_step(name, fields, self.terms, self.any_group)
        if getattr(step, "side", None) in ("winner", "loser"):
            self.who(fields)
        if isinstance(step, PickGroup):
            self.overlaps = True
            for key, group in (("chosen", step.chosen), ("rest", step.rest)):
                if group and (
                    find_name(group, self.owner) or group in WHOSE or (key == "rest" and group == step.chosen)
                ):
                    fields.fault(key, f"{key}: there is already a group {quoted(group)}")
            self.picked |= dict.fromkeys(filter(None, (step.chosen, step.rest)))
        elif isinstance(step, ChooseQuarter):
            self.done.add("choose edge")
        return step and replace(step, **told)

    def any_group(self, text: str) -> str:
        """Reads the name of any group that exists by now, or of a whole side. Raises UnreadableValue."""
        group = self.terms.group(text)
        if group in self.terms.picked and group not in self.picked and group not in self.owner:
            raise UnreadableValue(f"no earlier step makes the group {quoted(group)}")
        return group

    # Groups and sides

    def group(self, node: Node, what: str, side: Side | None = None) -> str | None:
        """Returns the group that a node names, or None unless it exists by now and is `side`'s."""
        text = self.reader.text(node, what)
        group = find_name(text, self.owner)
        other = self.terms.find_group(text)
        if group is None and other and (other in self.picked or other not in self.terms.picked):
            self.overlaps = True
            return other
        if group is None:
            if not find_name(text, self.doubtful_groups):
                cause = f"no earlier step makes a group {quoted(text)}{did_you_mean(text, self.owner)}"
                self.reader.fault(node, f"{what}: {cause}")
        elif side not in (None, self.owner[group]):
            self.reader.fault(node, f"{what}: {quoted(group)} is the {self.owner[group]}'s, not the {side}'s")
            return None
        return group

    def group_to_place(self, fields: Fields, side: Side | None) -> str | None:
        """Returns the group that a step places, and records a fault if it is placed already."""
        group = self.group(fields.at("group"), "group", side) if fields.require("group") else None
        if group is not None and group not in self.owner:
            self.placed.setdefault(group, fields.node)
        elif group is not None:
            earlier = self.placed.get(group) or self.deployed.get(self.owner[group])
            if earlier := earlier or next(iter(self.rolled_sides.values()), None):
                fields.fault(
                    "group", f"group: {quoted(group)} is already placed, by the step on line {earlier.line}"
                )
            self.placed.setdefault(group, fields.node)
        return group

    def who(self, fields: Fields) -> Who | None:
        """Reads a step's `side`, which may be the winner or the loser once there has been a roll-off."""
        who = fields.need("side", _who, None)
        if who in ("winner", "loser") and "roll off" not in self.done:
            self.out_of_order(fields.at("side"), f"side: there is no {who} until after a “roll off” step")
        return who

    def need_edges(self, fields: Fields) -> None:
        """Records a fault if a step comes before the edges are chosen."""
        if "choose edge" not in self.done:
            self.out_of_order(fields.node, f"{fields.what} must come after a “choose edge” step")

    def has_placed(self, side: Side) -> bool:
        """Says whether the steps so far may have put any of a side's units on the table."""
        groups = any(self.owner.get(group) is side for group in self.placed)
        return groups or side in self.deployed or bool(self.rolled_sides)

    # The steps

    def split(self, fields: Fields, told: _TitleAndText) -> Split | None:
        """Reads a `split` step, which makes two groups of one army."""
        side = fields.need("side", read_side, None)
        quota = Quota(1, 1)
        if fields.require("quota"):
            terms = self.reader.fields(fields.at("quota"), "a quota", _QUOTA)
            quota = Quota(
                terms.need("units", whole_number_between(1, 2000), 1),
                terms.need("per", _per, 1),
                terms.get("at least", whole_number_between(1, 2000), 1),
            )
        chosen, rest = fields.name("chosen"), fields.name("rest")
        if side is None or not chosen or not rest:
            fields.refuse([key for key in ("chosen", "rest") if not fields.text(key)], "a group needs a name")
            self.doubtful_groups |= dict.fromkeys((chosen, rest))
            return None
        self.overlaps |= side in self.owner.values()
        if self.has_placed(side):
            fields.fault("side", f"the {side} must be split before any of its units are placed")
        for key, group in (("chosen", chosen), ("rest", rest)):
            if find_name(group, self.owner):
                fields.fault(key, f"{key}: there is already a group {quoted(group)}")
            self.owner.setdefault(group, side)
        return Split(side, quota, chosen, rest, **told)

    def pick_in_secret(self, fields: Fields, told: _TitleAndText) -> PickInSecret | None:
        """Reads a `pick in secret` step, of which a scenario may have one."""
        if self.picks:
            fields.fault("step", "a scenario may have only one secret pick")
        self.picks.append(fields)
        side = fields.need("side", read_side, None)
        share = fields.need("share", read_share, 1.0)
        slots = [
            self.reader.value(node, "immune", parse_values.slot, None) for node in fields.words("immune")
        ]
        called = fields.name("called", "traitors")
        immune = tuple(slot for slot in slots if slot)
        return None if side is None else PickInSecret(side, share, called, immune, **told)

    def roll_off(self, fields: Fields, told: _TitleAndText) -> RollOff:
        """Reads a `roll off` step."""
        if len(self.rolled_sides) == 1 and len(self.deployed) < 2:
            fields.fault(
                "step", "the winner and the loser of the last roll-off must both deploy before another"
            )
            self.in_doubt = True
        return RollOff(**told)

    def choose_edge(self, fields: Fields, told: _TitleAndText) -> ChooseEdge | None:
        """Reads a `choose edge` step, which settles both sides' edges, or one side's, or names an edge."""
        other, named = fields.choice("other", "opposite", "none"), fields.name("as", "")
        if other == "opposite" and not named and "both edges" in self.done:
            fields.fault("step", "the edges are already chosen: one step settles both sides'")
        self.done |= {"both edges"} if other == "opposite" and not named else set()
        who, tests = self.who(fields), self.terms.edges(fields, "edges", (EdgeTest("long"),))
        length: Any = next((t.kind for t in tests if t in (EdgeTest("long"), EdgeTest("short"))), "any")
        among = tuple(test for test in tests if test.kind != length or test.negated)
        return who and ChooseEdge(who, length, among, other, named, **told)

    def deploy(self, fields: Fields, told: _TitleAndText) -> Deploy | None:
        """Reads a `deploy` step, for one group or for all that a side has left."""
        region = self.terms.region(fields, "region")
        if region is None:
            self.need_edges(fields)
        who, alternate = self.who(fields), fields.get("alternate", parse_values.yes_or_no, None)
        if who is None or (alternate is None and "alternate" in fields):
            return None
        order = self.terms.each(fields, "order", parse_values.slot)
        step = Deploy(
            who,
            None,
            bool(alternate),
            region,
            order,
            fields.get("may reserve", parse_values.yes_or_no, False),
            **told,
        )
        fixed = None if alternate or who in ("winner", "loser") else Side(who)
        for side in [fixed] if fixed else Side:
            if side not in self.zoned and region is None:
                self.reader.fault(
                    fields.node,
                    f"the {side} has no zone to deploy in; give it one under “zones”, or a “region”",
                )
        if "group" in fields and fixed:
            group = self.group_to_place(fields, fixed)
            return None if group is None else replace(step, group=group)
        if "group" in fields and not find_name(fields.text("group"), self.owner):
            group = self.group(fields.at("group"), "group")
            return None if group is None else replace(step, group=group)
        fields.refuse(["group"], "a group is one side's, so the step must name that side and not alternate")
        self.deploy_the_rest(fields, who, [fixed] if fixed else list(Side) if alternate else [])
        return step

    def deploy_the_rest(self, fields: Fields, who: Who, sides: list[Side]) -> None:
        """Notes that `sides` have deployed all that they had left, and records a fault if nothing was.

        `sides` is empty when the step names a roll-off's winner or loser.
        """
        if not sides:
            # Both sides are down only once the winner and the loser of one roll-off have deployed.
            if who in self.rolled_sides or self.deployed:
                fields.fault("side", f"side: the {who} may be a side that has deployed already")
                self.in_doubt = True
            self.rolled_sides[who] = fields.node
            if len(self.rolled_sides) < 2 or self.deployed:
                return
            sides = list(Side)
        elif len(sides) == 1 and len(self.rolled_sides) == 1:
            fields.fault("side", f"side: the {who} may have deployed already; name the winner or the loser")
            self.in_doubt = True
        if all(side in self.deployed for side in sides):
            fields.fault("side", "there is nothing left for this step to deploy")
        for side in sides:
            self.deployed.setdefault(side, fields.node)

    def line_up(self, fields: Fields, told: _TitleAndText) -> LineUp | None:
        """Reads a `line up` step."""
        self.need_edges(fields)
        side = fields.need("side", read_side, None)
        edge = fields.get("edge", read_side, side)
        group = self.group_to_place(fields, side)
        behind = (
            self.group(fields.at("behind"), "behind", side and side.other) if "behind" in fields else None
        )
        if (
            behind is not None
            and behind not in self.placed
            and behind in self.owner
            and self.owner[behind] not in self.deployed
        ):
            self.lack(fields.at("behind"), f"behind: {quoted(behind)} is not on the table yet")
        ranks, gap = (
            fields.get("ranks", whole_number_between(1, 100), 3),
            fields.get("rank gap", _rank_gap, 0.5),
        )
        if side is None or edge is None or group is None or (behind is None and "behind" in fields):
            return None
        self.lined_up[group] = LineUp(side, group, edge, behind, ranks, gap, **told)
        return self.lined_up[group]

    def rolled_move(self, fields: Fields, told: _TitleAndText) -> RolledMove | None:
        """Reads a `rolled move` step, whose group must be on the table by now."""
        side = fields.need("side", read_side, None)
        group = self.group(fields.at("group"), "group", side) if fields.require("group") else None
        dice = fields.need("dice", parse_values.dice, 1)
        towards: Literal["own edge", "quarry"] = fields.need("towards", _towards, "own edge")
        if side is None or group is None:
            return None
        if group not in self.placed and side not in self.deployed and group in self.owner:
            self.lack(fields.at("group"), f"group: {quoted(group)} is not on the table yet")
        elif towards == "quarry" and not self.has_quarry(group):
            cause = f"towards: {quoted(group)} has no quarry until it lines up “behind” another group"
            self.lack(fields.at("towards"), cause)
        return RolledMove(side, group, dice, towards, **told)

    def has_quarry(self, group: str) -> bool:
        """Says whether a group has lined up behind another."""
        return group in self.lined_up and self.lined_up[group].behind is not None

    def first_turn(self, fields: Fields, told: _TitleAndText) -> FirstTurn:
        """Reads the `first turn` step, which ends the set-up."""
        goes_to = fields.choice("goes to", "roll-off", "winner-first", *map(str, Side), "winner", "loser")
        if goes_to in ("winner", "loser") and "roll off" not in self.done:
            self.out_of_order(
                fields.at("goes to"), f"goes to: there is no {goes_to} until after a “roll off” step"
            )
        fields.refuse(["goes to"] if "attacker on" in fields else [], "the die of “attacker on” settles this")
        return FirstTurn(goes_to, fields.get("attacker on", _last_face, None), **told)


def _per(text: str) -> int:
    return parse_values.whole_number(str(parse_values.points(text)), 1)


def _rank_gap(text: str) -> float:
    gap = parse_values.inches(text)
    if gap > 12:
        raise UnreadableValue(f"{quoted(text)} must be at most 12″")
    return gap


def _last_face(text: str) -> int:
    """Reads `1-4` or `4` as 4."""
    return parse_values.whole_number(re.sub(r"^1 ?(-|to) ?", "", parse_values.tidy(text)), 1, 5)
