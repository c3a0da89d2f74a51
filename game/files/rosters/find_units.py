"""Which selections are units, which are models, and which are only what those carry."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import MOST_MODELS
from game.files.rosters.formats import RosterError
from game.files.rosters.guesses import Guesses
from game.files.rosters.names import head_count, is_group, is_plural, likeness, mentions, same_thing, stems
from game.files.rosters.rule_text import says
from game.files.rosters.selections import Selection
from game.files.rosters.stat_lines import StatLine, StatLineKind

MOST_CHOICES = 200
"""This limits the kinds of wargear on one selection, and the stat lines in one unit."""
_MOST_COPIES = 20
LEADERS = "sergeant|veteran|champion|leader|superior|boss|nob|exarch"
_PROMOTES = r"upgrade|promot\w+"
_CREW = re.compile(r"\b(two|three) (?:\w+ as )?crew")
_TRANSPORT = "^(dedicated )?transport$|^dedicated transport"
_RETINUES = "retinue|bodyguard|command|honour guard|honor guard"


class ModelGroup(Struct, eq=False):
    """A selection that is `count` models, or holds some, or both."""

    selection: Selection
    count: int = 0
    line: StatLine | None = None
    parts: list["ModelGroup"] = []
    gear: list[Selection] = []
    crews: int = 0
    """Its models serve so many guns between them."""

    def walk(self) -> Iterator["ModelGroup"]:
        """Yields this group and every group under it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def figures(self) -> list["ModelGroup"]:
        """Returns the groups, at or under this one, that are models themselves."""
        return [part for part in self.walk() if part.count]

    @property
    def size(self) -> int:
        """Returns the number of models at and under this group."""
        return sum(part.count for part in self.walk())

    @property
    def points(self) -> float:
        """Returns the cost of all that is at and under this group, wargear included."""
        return sum(part.selection.points + sum(item.total for item in part.gear) for part in self.walk())

    @property
    def is_hull(self) -> bool:
        """Says whether its stat line is a vehicle's or a walker's."""
        return self.line is not None and self.line.kind is StatLineKind.HULL

    def selections(self) -> Iterator[Selection]:
        """Yields the group's own selection, and those of its wargear."""
        yield self.selection
        for item in self.gear:
            yield from item.walk()


class FoundUnit(Struct):
    """The models that become one unit, and the transport that was bought with them."""

    part: ModelGroup
    transport: ModelGroup | None = None
    takes_slot: bool = True


def is_unit(selection: Selection) -> bool:
    """Says whether a top-level selection is a unit, and not a setting of the list."""
    return _holds_models(selection) or any(below.points for below in selection.walk())


def check_size(models: int) -> None:
    """Raises RosterError if an army may not have so many models."""
    if models > MOST_MODELS:
        raise RosterError(f"the roster has more than the limit of {MOST_MODELS:,} models")


def units_of(top: Selection, guesses: Guesses) -> list[FoundUnit]:
    """Returns the units that one top-level selection buys, which are several for a platoon."""
    part = _ModelFinder(top, guesses).part_of(top, None)
    _settle_promotions(part, guesses)
    return [party for unit in _units_in(part, guesses) for party in _with_transport(unit, guesses)]


def _holds_models(selection: Selection) -> bool:
    return any(below.type == "model" or below.bodies or _is_bought_whole(below) for below in selection.walk())


def _is_bought_whole(selection: Selection) -> bool:
    """A priced transport or squad, even one with no stat line."""
    is_squad = selection.type == "unit" and is_group(selection.name)
    return (is_squad or mentions(_TRANSPORT, *selection.categories)) and selection.total > 0


def _figures_of(line: StatLine) -> list[str]:
    return [line.get(key) for key in ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "front", "side", "rear")]


def _best_line(name: str, lines: list[StatLine]) -> StatLine:
    return max(lines, key=lambda line: likeness(name, line.name))


class _ModelFinder:
    """Finds the models below one top-level selection."""

    def __init__(self, top: Selection, guesses: Guesses) -> None:
        self.top, self.guesses, self.models = top, guesses, 0
        self.lines = list({line.name: line for below in top.walk() for line in below.bodies}.values())
        if max(len(self.lines), *(len(below.lines) for below in top.walk())) > MOST_CHOICES:
            raise RosterError(f"{top.title} has more than the limit of {MOST_CHOICES} stat lines")

    def part_of(
        self, selection: Selection, above: list[StatLine] | None, counted: bool = False
    ) -> ModelGroup:
        """`above` is the stat lines of the nearest squad over it. If `counted`, it is models."""
        is_model = counted or selection.type == "model"
        is_squad = not is_model or is_group(selection.name)
        handed_down = (selection.bodies or above) if is_squad else None
        counts = self.counts_in(selection) if is_squad else set()
        part = ModelGroup(selection)
        for child in chain.from_iterable(map(self.copies_of, selection.children)):
            if child not in counts and _is_fitting(child, selection, is_model):
                part.gear.append(child)
            elif child in counts or _holds_models(child):
                part.parts.append(self.part_of(child, handed_down, child in counts))
            else:
                part.gear.append(child)
        if selection.bodies:
            self.settle_own_line(part, is_model)
        elif is_model:
            self.settle_borrowed_line(part, above)
        self.settle_fittings(part)
        if not part.size and (_is_bought_whole(selection) or selection is self.top):
            part.count = selection.number
        if part.count == 1 and (heads := head_count(selection.name)):
            part.count = heads
            self.guesses.add("The number of models is read from the name", selection.name)
        self.models += part.count
        check_size(self.models)
        return part

    def settle_fittings(self, part: ModelGroup) -> None:
        """Wargear with a stat line changes its bearer's, unless that is a vehicle."""
        for item in (item for item in part.gear if item.bodies and part.count):
            if part.is_hull:
                self.guesses.add(
                    "Carried by a vehicle, so only a note on it", f"{item.title} on {part.selection.title}"
                )
            else:
                part.line = _best_line(part.selection.name, item.bodies)

    def copies_of(self, selection: Selection) -> list[Selection]:
        """`2x Squad` is two squads, with their models and points between them."""
        members = [child.number for child in selection.children if _holds_models(child)]
        many = selection.number
        if not (1 < many <= _MOST_COPIES and mentions("squad|mob|brood", selection.name) and members):
            return [selection]
        if sum(members) < 2 * many or sum(1 for _ in selection.walk()) > MOST_CHOICES:
            return [selection]
        self.guesses.add("Squads bought as one entry share its models and wargear evenly", selection.title)
        return [_share(selection, which, many) for which in range(many)]

    def counts_in(self, squad: Selection) -> set[Selection]:
        """Its children that stand for models, though they are not typed so and have no stat line."""
        plain = [child for child in squad.children if not _holds_models(child)]
        names = [line.name for line in squad.bodies] + ([squad.name] if is_group(squad.name) else [])
        named = {
            child
            for child in plain
            if not (child.weapons and not child.children)
            and any(same_thing(child.name, name) for name in names)
            and (child.points or child.children or child.number > 1)
        }
        is_many = is_group(squad.name) or is_plural(squad.name)
        if named or not is_many or any(below.number > 1 for below in _models_under(squad)):
            return named
        numerous = [
            child
            for child in plain
            if child.number > 1 and not child.lines and not mentions("grenade|bomb|armou?r|pack", child.name)
        ]
        if not numerous or sum(below.number for below in _models_under(squad)) > 1:
            return set()
        troopers = max(numerous, key=lambda child: (child.points, child.number))
        self.guesses.add("Taken to be models", f"{troopers.number} {troopers.name} in {squad.title}")
        return {troopers}

    def settle_own_line(self, part: ModelGroup, is_model: bool) -> None:
        """A selection with a stat line is a model itself, unless the line is that of the models under it."""
        selection = part.selection
        below = [figure.line for figure in part.figures if figure.line]
        names = {stems(line.name) for line in below}
        spare = [line for line in selection.bodies if stems(line.name) not in names]
        if is_group(selection.name) or is_plural(selection.name):
            spare = [line for line in spare if all(_figures_of(line) != _figures_of(o) for o in below)]
            if below and not selection.points and not is_model:
                # Nothing pays for another model, so only a leader or a gun can be one.
                idle = [
                    line
                    for line in spare
                    if line.kind is StatLineKind.CREATURE and not mentions(LEADERS, line.name)
                ]
                self.warn_of_unused(idle, selection)
                spare = [line for line in spare if line not in idle]
        if is_model and not spare and part.size > selection.number and not is_group(selection.name):
            # A leader who shares the stat line of his escort.
            spare = [] if is_plural(selection.name) else selection.bodies
        if not spare:
            return
        part.count, part.line = selection.number, _best_line(selection.name, spare)
        self.warn_of_unused([line for line in spare if line != part.line], selection)
        if (hands := spare.count(part.line)) > 1 and mentions("[ck]rew|team", selection.name):
            part.crews, part.count = part.count, part.count * hands
            self.guesses.add(
                "A crew has one model for each of its stat lines", f"{hands} in {selection.title}"
            )
        elif part.size == 1 and (crew := _CREW.search(" ".join(selection.rule_texts.values()))):
            part.crews = max(1, sum(item.number for item in part.gear if item.weapons and item.points))
            part.count = part.crews * (2 if crew[1] == "two" else 3)
            self.guesses.add("The size of a gun's crew is read from its rules", selection.title)
        if is_group(selection.name) and part.size == 1 and not part.is_hull:
            self.guesses.add("The roster does not say how many models; taken as one", selection.title)

    def warn_of_unused(self, lines: list[StatLine], selection: Selection) -> None:
        for line in (line for line in lines if not line.is_foreign):
            self.guesses.add("Stat lines that no model was found for", f"{line.name} in {selection.title}")

    def settle_borrowed_line(self, part: ModelGroup, above: list[StatLine] | None) -> None:
        """A model with no stat line of its own has that of the model under it, its squad's or a comrade's."""
        selection = part.selection
        inner = [figure for figure in part.figures if not _is_carrier(figure)]
        alike = any(likeness(selection.name, figure.selection.name)[2] for figure in part.figures)
        if is_group(selection.name) and part.size:
            return
        if not above and (inner or alike) and part.size >= selection.number:
            return
        part.count = selection.number
        namesakes = [line for line in self.lines if same_thing(line.name, selection.name)]
        if not namesakes and above and self.is_attendant(selection, above):
            return
        if lines := [*(above or ()), *namesakes]:
            part.line = _best_line(selection.name, lines)
            if not same_thing(part.line.name, selection.name) and not part.line.is_foreign:
                self.guesses.add("Stat lines borrowed", f"{selection.name} from {part.line.name}")

    def is_attendant(self, model: Selection, above: list[StatLine]) -> bool:
        """Whether the stat line over a model is its master's, not its own."""
        top = self.top
        return (
            not (is_group(top.name) or is_plural(top.name))
            and mentions("hq|character", *top.categories)
            and all(line in top.bodies and not likeness(line.name, model.name)[2] for line in above)
        )


def _is_fitting(child: Selection, holder: Selection, is_model: bool) -> bool:
    """Tells whether an upgrade with a creature's stat line is only part of the model that has it."""
    lines = child.bodies
    if child.type != "upgrade" or not lines or any(map(_holds_models, child.children)):
        return False
    if any(line.kind is StatLineKind.HULL for line in lines) or is_group(holder.name):
        return False
    if any(line.kind is StatLineKind.HULL for line in holder.lines):
        return not mentions("[ck]rew|gunner", child.name) and not is_group(child.name)
    if child.number != holder.number or not (is_model or (holder.bodies and not is_plural(holder.name))):
        return False
    is_new_line = any(same_thing(line.name, holder.name) for line in lines)
    is_a_body = any(likeness(line.name, child.name)[2] for line in lines)
    is_promotion = is_new_line and bool(holder.bodies) and mentions(f"{_PROMOTES}|veteran", child.name)
    return is_promotion or (is_new_line and not is_a_body)


def _models_under(selection: Selection) -> Iterator[Selection]:
    for child in selection.children:
        for below in child.walk():
            if below.type == "model" or any(line.kind is StatLineKind.CREATURE for line in below.lines):
                yield below


def _share(selection: Selection, which: int, of: int) -> Selection:
    """One of so many near-equal shares. The earlier ones get what is left over."""
    each, over = divmod(selection.number, of)
    before, number = which * each + min(which, over), each + (which < over)

    def cost(count: int) -> float:
        return selection.points if count == selection.number else selection.points * count // selection.number

    holders = min(of, selection.number)
    shares = (_share(child, which, holders) for child in selection.children if which < child.number)
    return replace(
        selection, number=number, points=cost(before + number) - cost(before), children=tuple(shares)
    )


def _settle_promotions(top: ModelGroup, guesses: Guesses) -> None:
    for squad in top.walk():
        comrades = [part for part in (squad, *squad.parts) if part.count]
        rank = max(comrades, key=lambda part: part.count, default=None)
        for part in squad.parts:
            upgrade = part.selection
            if upgrade.type != "upgrade" or not upgrade.bodies or part.count != 1 or part.is_hull:
                continue
            if rank and rank.count > 1 and _is_promotion(part, rank):
                _promote(part, rank)
                guesses.add(
                    "Taken as a promotion of one of the squad", f"{upgrade.name} in {top.selection.title}"
                )
            elif len(comrades) > 1 and (
                squad.count or mentions(LEADERS, upgrade.name) or _outranks(part, rank)
            ):
                guesses.add(
                    "Counted as one more model, but may be a promotion of one that is already there",
                    f"{upgrade.name} in {top.selection.title}",
                )


def _is_promotion(leader: ModelGroup, rank: ModelGroup) -> bool:
    """Its name says so, or it is a leader who costs less than a trooper does."""
    name = leader.selection.name
    is_cheap = 0 < leader.selection.points < rank.selection.points / rank.count
    return mentions(_PROMOTES, name) or (is_cheap and (mentions(LEADERS, name) or _outranks(leader, rank)))


def _promote(leader: ModelGroup, rank: ModelGroup) -> None:
    """Takes one trooper from the ranks. He keeps what every trooper has, unless his new entry arms him."""
    issued = [item for item in rank.gear if item.number == rank.count]
    rank.count -= 1
    rank.gear = [replace(item, number=rank.count) if item in issued else item for item in rank.gear]
    own, common = leader.selection, rank.selection
    kept = tuple(line for line in common.lines if line not in common.bodies and not own.weapons)
    leader.gear += [Selection(i.name, lines=i.lines, rules=i.rules, rule_texts=i.rule_texts) for i in issued]
    leader.selection = replace(
        own,
        name=leader.line.name if leader.line and mentions(_PROMOTES, own.name) else own.name,
        lines=(*own.lines, *kept),
        rules=(*own.rules, *common.rules),
        rule_texts=common.rule_texts | own.rule_texts,
    )


def _outranks(part: ModelGroup, other: ModelGroup | None) -> bool:
    if not (part.line and other and other.line):
        return False
    ours, theirs = part.line.get("Ld"), other.line.get("Ld")
    return (len(ours), ours) > (len(theirs), theirs)


def _is_carrier(figure: ModelGroup) -> bool:
    selection = figure.selection
    return mentions("transport", *selection.categories) or any(
        line.get("capacity")[:1] in tuple("123456789") for line in selection.lines
    )


def _is_squad(part: ModelGroup) -> bool:
    name = part.selection.name
    if _is_vehicles(part):
        return False
    if part.count and not part.parts:
        return part.selection.type != "model" and mentions("squad|section|mob", name) and is_group(name)
    if is_group(name):
        return True
    return part.selection.type == "unit" and sum(not f.is_hull and f.count for f in part.figures) > 1


def _is_vehicles(part: ModelGroup) -> bool:
    if mentions(_TRANSPORT, *part.selection.categories):
        return part.count > 0 or all(f.is_hull or not f.line or f.line.is_foreign for f in part.figures)
    return all(figure.is_hull for figure in part.figures)


def _take_squads(part: ModelGroup) -> list[ModelGroup]:
    """Removes the squads under it, looking through entries that only gather others."""
    squads, kept = [], []
    for inner in part.parts:
        if _is_squad(inner):
            squads.append(inner)
            continue
        if not inner.count and not _is_vehicles(inner):
            squads += _take_squads(inner)
        kept.append(inner)
    part.parts = kept
    return squads


def _units_in(part: ModelGroup, guesses: Guesses) -> list[ModelGroup]:
    name = part.selection.name
    is_platoon = mentions("platoon", name) and not mentions("squad|section", name)
    holds_squads = any(mentions("squad|mob|brood", p.selection.name) and _is_squad(p) for p in part.parts)
    if mentions("squad|squadron|mob|brood|team", name) and not (is_platoon or holds_squads):
        return [part]
    if says(r"(all|the) squads .{0,60}a single unit", " ".join(part.selection.rule_texts.values())):
        return [part]
    squads = _take_squads(part)
    leaders = sum(figure.count for figure in part.figures if not figure.is_hull)
    if squads and leaders and not part.is_hull:
        retinues = [squad for squad in squads if mentions(_RETINUES, squad.selection.name)]
        if not is_platoon and (len(squads) == 1 or leaders == 1):
            retinues += squads
        if retinues and (leaders == 1 or not is_platoon):
            part.parts.append(retinues[0])
            squads.remove(retinues[0])
    if len(squads) == 1 and not (leaders or is_platoon or part.count):
        part.parts.insert(0, squads.pop())
    units = [unit for squad in squads for unit in _units_in(squad, guesses)]
    if leaders or not units or part.count:
        return [part, *units]
    # What was bought for the platoon as a whole goes to its first squad.
    first = units[0]
    if part.points and not part.size:
        guesses.add("Points spent on a whole platoon are counted with its first unit", part.selection.title)
    first.parts += part.parts
    own = part.selection
    first.gear += [
        *part.gear,
        Selection(name, "unit", points=own.points, rules=own.rules, rule_texts=own.rule_texts),
    ]
    return units


def _take_vehicles(part: ModelGroup, carriers_only: bool) -> list[ModelGroup]:
    taken, kept = [], []
    for inner in part.parts:
        if inner.size and _is_vehicles(inner) and not (carriers_only and is_walker(inner)):
            taken.append(inner)
            if set(stems(inner.selection.title)) <= {"dedicated", "transport", "vehicle", "option"}:
                inner.selection = replace(inner.selection, name=inner.figures[0].selection.title)
        else:
            taken += _take_vehicles(inner, carriers_only)
            kept.append(inner)
    part.parts = kept
    return taken


def is_walker(part: ModelGroup) -> bool:
    """Says whether a group has a model with armour values and a Weapon Skill."""
    return any(f.line and f.is_hull and f.line.get("WS")[:1].isdecimal() for f in part.figures)


def _with_transport(unit: ModelGroup, guesses: Guesses) -> list[FoundUnit]:
    figures = unit.figures
    if all(figure.is_hull for figure in figures):
        vehicles = _take_vehicles(unit, carriers_only=True) if is_walker(unit) else []
    else:
        vehicles = _take_vehicles(unit, carriers_only=False)
    if not unit.size:
        # The vehicle was all there was: the entry over it is only its wrapper.
        unit.parts += vehicles
        return [FoundUnit(unit)]
    party = FoundUnit(unit)
    others = []
    for vehicle in vehicles:
        if party.transport is None and not is_walker(vehicle):
            party.transport = vehicle
        else:
            guesses.add(
                "Made a unit of its own, in no slot", f"{vehicle.selection.title} of {unit.selection.title}"
            )
            others.append(FoundUnit(vehicle, takes_slot=False))
    return [party, *others]
