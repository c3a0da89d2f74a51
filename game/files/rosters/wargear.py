"""Who carries what. A roster often lists weapons beside a squad's models, and names no bearer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon, WeaponType
from game.files.rosters.find_units import MOST_CHOICES, ModelGroup
from game.files.rosters.formats import RosterError
from game.files.rosters.guesses import Guesses
from game.files.rosters.names import is_group, is_plural, mentions, multiplier, same_thing, stems
from game.files.rosters.selections import Selection
from game.files.rosters.stat_lines import StatLineKind
from game.files.rosters.weapons import grenades_in, is_gun, weapon_named, weapon_of

_MOST_ALIKE = 12
_ARMOUR_SAVE = re.compile(r"\b([2-6])\+ armou?r save", re.I)
_INVULNERABLE = re.compile(r"\b([2-6])\+{1,2} invulnerable", re.I)


class WargearItem(Struct, eq=False):
    """One piece of wargear, how many of it were bought, and what it gives its bearer."""

    source: Selection
    number: int
    points: float = 0.0
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[Rule, ...] = ()
    save: int | None = None
    invulnerable: int | None = None

    @property
    def name(self) -> str:
        return self.source.name


class Bearer(Struct, eq=False):
    """One model, and what it has been given."""

    figure: ModelGroup
    items: list[WargearItem] = []
    weapons: list[Weapon] = []


def bearers_in(part: ModelGroup, unit: str, use_stats: bool, guesses: Guesses) -> list[Bearer]:
    """Returns every model of a group, with its share of the wargear at and under that group."""
    own = [Bearer(part) for _ in range(part.count)]
    below = [bearer for inner in part.parts for bearer in bearers_in(inner, unit, use_stats, guesses)]
    bearers = own or _served_by(part, below)
    items = _items_of(part, bearers, use_stats, guesses)
    if len(bearers) == 1:
        for item in items:
            _give(bearers[0], item, item.number)
    elif bearers:
        _share_out(items, bearers, unit, guesses)
    return own + below


def _served_by(part: ModelGroup, below: list[Bearer]) -> list[Bearer]:
    """The wargear of a character who has a retinue is the character's alone."""
    direct = [inner for inner in part.parts if inner.count]
    is_alone = len(direct) == 1 and direct[0].count == 1 and not is_group(part.selection.name)
    if is_alone and same_thing(direct[0].selection.name, part.selection.name):
        return [bearer for bearer in below if bearer.figure is direct[0]]
    return below


def _items_of(
    part: ModelGroup, bearers: list[Bearer], use_stats: bool, guesses: Guesses
) -> list[WargearItem]:
    selection = part.selection
    on_hull = any(bearer.figure.is_hull for bearer in bearers)
    # Lines on the selection itself are what all its models come with.
    built_in = [
        Selection(line.name, number=max(1, part.count), lines=(line,))
        for line in selection.lines
        if line.kind is StatLineKind.WEAPON or _INVULNERABLE.search(" ".join(line.cells.values()))
    ]
    items: dict[str, WargearItem] = {}
    for choice in (*_gathered(built_in), *_flattened(part.gear)):
        if known := items.get(choice.name):
            known.number += choice.number
            known.points += choice.points
        elif len(items) == MOST_CHOICES:
            raise RosterError(f"{selection.title} has more than the limit of {MOST_CHOICES} kinds of wargear")
        else:
            items[choice.name] = _item_of(choice, on_hull, use_stats, guesses)
    return list(items.values())


def _gathered(choices: list[Selection]) -> Iterator[Selection]:
    """Puts the firing modes of one weapon, `Launcher (frag)` and `Launcher (krak)`, together."""
    modes: dict[tuple[str, ...], list[Selection]] = {}
    for choice in choices:
        modes.setdefault(stems(choice.name), []).append(choice)
    for first, *others in modes.values():
        lines = tuple(line for choice in (first, *others) for line in choice.lines)
        yield Selection(first.name, number=first.number, lines=lines)


def _flattened(choices: Iterable[Selection], paid: float = 0.0) -> Iterator[Selection]:
    """An entry that only holds others, such as `Standard Wargear`, gives way to them."""
    for choice in choices:
        holds_weapons = any(below.weapons for below in choice.walk())
        if choice.children and not choice.lines and holds_weapons:
            yield from _flattened(choice.children, paid + choice.points)
        else:
            yield replace(choice, points=choice.points + paid)
            yield from _flattened(choice.children)
        paid = 0.0


def _item_of(choice: Selection, on_hull: bool, use_stats: bool, guesses: Guesses) -> WargearItem:
    item = WargearItem(choice, choice.number, choice.points)
    if not use_stats:
        return item
    names = [choice.name, *(line.name for line in choice.lines)]
    item.rules = tuple(dict.fromkeys(rule for name in names for rule in grenades_in(name)))
    lines = [line for line in choice.weapons if not grenades_in(line.name) and not line.is_foreign]
    if (
        len(lines) == 1
        and mentions("twin[- ]linked", *choice.rules)
        and not mentions("twin", lines[0].name, lines[0].get("type"))
    ):
        # The stat line is the plain weapon's, and the name should tell the two apart.
        lines = [replace(lines[0], name=choice.name)]
    weapons = [weapon_of(line, choice.rules if len(lines) == 1 else (), on_hull, guesses) for line in lines]
    if not choice.weapons and (named := weapon_named(choice.name, on_hull, guesses)):
        weapons.append(named)
    guns = [weapon for weapon in weapons if weapon.type is not WeaponType.MELEE]
    if on_hull and len(guns) > 1 and not mentions("and", choice.name.replace("&", "and")):
        # A vehicle fires all that it has, so it would fire every mode at once.
        kept = max(guns, key=lambda gun: gun.S or 0)
        weapons = [weapon for weapon in weapons if weapon is kept or weapon not in guns]
        guesses.add("Only the strongest firing mode of a vehicle's weapon is kept", kept.name)
    item.weapons = tuple(weapons) * (multiplier(choice.name) if len(weapons) == 1 else 1)
    text = text_of(choice)
    if mentions("armou?r", choice.name) and not on_hull and (save := _ARMOUR_SAVE.search(text)):
        item.save = int(save[1])
    if not on_hull and (save := _INVULNERABLE.search(text)):
        item.invulnerable = int(save[1])
        guesses.add("Invulnerable saves read from the text of wargear", f"{choice.name} {save[1]}+")
    return item


def text_of(choice: Selection) -> str:
    """Returns what the roster says that a piece of wargear does."""
    return " ".join(
        cell for line in choice.lines if line.kind is StatLineKind.OTHER for cell in line.cells.values()
    )


def _give(bearer: Bearer, item: WargearItem, copies: int = 1) -> None:
    bearer.items.append(item)
    bearer.weapons += (item.weapons * min(copies, _MOST_ALIKE))[:_MOST_ALIKE]


def _role(weapon: Weapon) -> WeaponType | None:
    """A model has one gun, one pistol and one blade, unless the roster says otherwise."""
    return None if is_gun(weapon) else weapon.type


def _has_the_like(bearer: Bearer, item: WargearItem) -> bool:
    return bool(item.weapons) and _role(item.weapons[0]) in map(_role, bearer.weapons)


def _is_issued(item: WargearItem) -> bool:
    """Whether one of these, listed for a squad, may mean one each."""
    return item.number == 1 and (not item.points or is_plural(item.name) or bool(item.rules))


def _share_out(items: list[WargearItem], bearers: list[Bearer], unit: str, guesses: Guesses) -> None:
    sizes = Counter(bearer.figure.line and bearer.figure.line.name for bearer in bearers)
    rank_and_file = sorted(bearers, key=lambda bearer: -sizes[bearer.figure.line and bearer.figure.line.name])
    # Those that are counted out come first, the most numerous first; then what may be standard issue.
    items.sort(key=lambda i: (_is_issued(i), -i.number, not is_plural(i.name), not _is_rifle(i)))
    for item in items:
        if item.number >= len(bearers):
            each, over = divmod(item.number, len(bearers))
            for place, bearer in enumerate(rank_and_file):
                _give(bearer, item, each + (place < over))
        elif _is_issued(item) and (takers := _takers_of_issue(item, rank_and_file)) is not None:
            for bearer in takers:
                _give(bearer, item)
            if item.weapons and takers:
                guesses.add(
                    "Listed once, and given to every model that lacks the like", f"{item.name} in {unit}"
                )
        else:
            lightest = sorted(rank_and_file, key=lambda bearer: _burden(bearer, item, rank_and_file[0]))
            for bearer in lightest[: item.number]:
                _give(bearer, item)
            if item.weapons or item.rules or item.invulnerable:
                guesses.add("No bearer is recorded, so given to the rank and file", f"{item.name} in {unit}")


def _is_rifle(item: WargearItem) -> bool:
    return any(weapon.type is WeaponType.RAPID_FIRE for weapon in item.weapons)


def _takers_of_issue(item: WargearItem, rank_and_file: list[Bearer]) -> list[Bearer] | None:
    """None if the squad is armed already, so that this must be one model's special weapon."""
    lacking = [bearer for bearer in rank_and_file if not _has_the_like(bearer, item)]
    if 2 * len(lacking) >= len(rank_and_file):
        return lacking
    if is_plural(item.name) or all(item.weapons[0] in bearer.weapons for bearer in rank_and_file):
        return lacking
    return None


def _burden(bearer: Bearer, item: WargearItem, trooper: Bearer) -> tuple[bool, int]:
    """Least for an ordinary trooper who has nothing special yet."""
    is_leader = bearer.figure.line != trooper.figure.line
    return is_leader, len(bearer.weapons) if item.weapons else 0
