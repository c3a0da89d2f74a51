"""Who carries what. A roster often lists weapons beside a squad's models, and names no bearer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon, WeaponType
from game.files.rosters.classify import TYPE_RULES
from game.files.rosters.find_units import LEADERS, MOST_CHOICES, ModelGroup, is_walker
from game.files.rosters.formats import RosterError
from game.files.rosters.guesses import Guesses
from game.files.rosters.names import is_group, is_plural, likeness, mentions, multiplier, same_thing, stems
from game.files.rosters.rule_text import read_model_text
from game.files.rosters.selections import Selection
from game.files.rosters.stat_lines import StatLineKind
from game.files.rosters.weapons import grenades_in, is_gun, is_wielded, weapon_named, weapon_of

_MOST_ALIKE = 12


class WargearItem(Struct, eq=False):
    """One piece of wargear, how many of it were bought, and what it gives its bearer."""

    source: Selection
    number: int
    points: float = 0.0
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[Rule, ...] = ()
    save: int | None = None
    invulnerable: int | None = None
    is_standard: bool = False
    """It is listed on the squad's or model's own entry, and was not chosen."""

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
        Selection(line.name, number=max(1, part.count), lines=(line,), rule_texts=selection.rule_texts)
        for line in selection.weapons
        if is_wielded(line) or not use_stats
    ]
    standard = list(_gathered(built_in))
    items: dict[str, WargearItem] = {}
    for choice in (*standard, *_flattened(part.gear)):
        if known := items.get(choice.name.casefold()):
            # A trooper who pays for the gun that his entry lists has only the one.
            is_listed_twice = known.is_standard and not on_hull and all(map(_shoots, known.weapons))
            known.number += 0 if is_listed_twice else choice.number
            known.points += choice.points
        elif len(items) == MOST_CHOICES:
            raise RosterError(f"{selection.title} has more than the limit of {MOST_CHOICES} kinds of wargear")
        else:
            items[choice.name.casefold()] = item = _item_of(choice, on_hull, use_stats, guesses)
            item.is_standard = choice in standard
            if _is_a_pair(item, bearers):
                item.weapons *= 2
                guesses.add("Taken as a pair of guns, one on each side", f"{item.name} on {selection.title}")
    return list(items.values())


def _shoots(weapon: Weapon) -> bool:
    return weapon.type is not WeaponType.MELEE


def _is_a_pair(item: WargearItem, bearers: list[Bearer]) -> bool:
    """A vehicle's side guns are bought as one entry, which is named in the plural."""
    if len(item.weapons) != 1 or len(bearers) != 1 or item.number != 1 or item.is_standard:
        return False
    gun, figure = item.weapons[0], bearers[0].figure
    if not figure.is_hull or is_walker(figure) or not _shoots(gun):
        return False
    is_several = is_plural(item.name) and not is_plural(gun.name) and same_thing(item.name, gun.name)
    return mentions("sponsons", item.name) or (is_several and Rule.TWIN_LINKED not in gun.rules)


def _gathered(choices: list[Selection]) -> Iterator[Selection]:
    """Puts the firing modes of one weapon, `Launcher (frag)` and `Launcher (krak)`, together."""
    modes: dict[tuple[str, ...], list[Selection]] = {}
    for choice in choices:
        modes.setdefault(stems(choice.name), []).append(choice)
    for first, *others in modes.values():
        lines = tuple(line for choice in (first, *others) for line in choice.lines)
        yield replace(first, lines=tuple({line.name.casefold(): line for line in lines}.values()))


def _flattened(choices: Iterable[Selection], paid: float = 0.0) -> Iterator[Selection]:
    """An entry that only holds others, such as `Standard Wargear`, gives way to them."""
    for choice in choices:
        holds_weapons = any(below.weapons for below in choice.walk())
        if choice.children and not (choice.lines or choice.rules) and holds_weapons:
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
    lines = [line for line in choice.weapons if is_wielded(line) and not line.is_foreign]
    if (
        len(lines) == 1
        and mentions("twin[- ]linked", *choice.rules)
        and not mentions("twin", lines[0].name, lines[0].get("type"))
    ):
        # The stat line is the plain weapon's, and the name should tell the two apart.
        lines = [replace(lines[0], name=choice.name)]
    # Where there are several stat lines, a rule that one of them names is for that one alone.
    named_by_modes = " ".join(cell for line in lines for cell in line.cells.values()).casefold() * (
        len(lines) > 1
    )
    rule_names = tuple(
        name
        for name in choice.rules
        if is_only_a_weapon(choice) and name.partition("(")[0].strip().casefold() not in named_by_modes
    )
    weapons = [weapon_of(line, rule_names, on_hull, guesses, choice.rule_texts) for line in lines]
    if not choice.weapons and (named := weapon_named(choice.name, on_hull, guesses)):
        weapons.append(named)
    is_linked_pair = mentions("^(two|pair)", choice.name) and not mentions("twin", choice.name)
    is_one = len(weapons) != 1 or (is_linked_pair and Rule.TWIN_LINKED in weapons[0].rules)
    item.weapons = _with_modes(choice.name, weapons) * (1 if is_one else multiplier(choice.name))
    saves = read_model_text(text_of(choice)).stats
    item.save, item.invulnerable = saves.get("Sv"), saves.get("invulnerable")
    return item


def is_only_a_weapon(choice: Selection) -> bool:
    """Says whether a choice's rules are its weapon's. Those of a bike that has a gun are its rider's."""
    if choice.bodies:
        return False
    is_more = mentions(r"\w*bike|armou?r|suit|steed|body|pack|shield|with", choice.name.replace("w/", "with"))
    return any(not is_more or likeness(choice.name, line.name)[0] for line in choice.weapons)


def _with_modes(name: str, weapons: list[Weapon]) -> tuple[Weapon, ...]:
    """Several guns under one name are its firing modes, unless the name lists them."""
    guns = [weapon for weapon in weapons if _shoots(weapon)]
    kinds = Counter(stems(gun.name) for gun in guns)
    is_list = mentions("and|with", re.sub("&|w/|,|\\+", " and ", name))

    def gun_of(weapon: Weapon) -> str:
        if weapon not in guns or len(guns) == 1 or (is_list and kinds[stems(weapon.name)] == 1):
            return ""
        whole = weapon.name if kinds[stems(weapon.name)] > 1 else name
        return re.split(r" ?[(\[]| - ", whole)[0].strip() or whole

    return tuple(replace(weapon, mode_of=gun_of(weapon)) for weapon in weapons)


def text_of(choice: Selection) -> str:
    """Returns what the roster says that a piece of wargear does."""
    cells = (cell for line in choice.lines if line.kind is StatLineKind.OTHER for cell in line.cells.values())
    return " ".join((*cells, *choice.rule_texts.values()))


def _give(bearer: Bearer, item: WargearItem, copies: int = 1) -> None:
    bearer.items += [item] * (1 if item.weapons else min(copies, _MOST_ALIKE))
    bearer.weapons += (item.weapons * min(copies, _MOST_ALIKE))[:_MOST_ALIKE]


def _take(bearer: Bearer, item: WargearItem) -> None:
    bearer.items.remove(item)
    for weapon in item.weapons:
        bearer.weapons.remove(weapon)


def _traded_for(special: WargearItem, bearer: Bearer, squad: list[Bearer]) -> WargearItem | None:
    """Finds the usual gun that a trooper gives up for a special one. A gun on a mount or a hull stays."""
    figure = bearer.figure
    is_mounted = figure.is_hull or mentions(r"\w*bike\w*", figure.selection.name)
    if is_mounted or not special.weapons or not _shoots(special.weapons[0]):
        return None
    role = _role(special.weapons[0])
    for item in bearer.items:
        is_alike = {_role(weapon) for weapon in item.weapons} == {role} and is_only_a_weapon(item.source)
        is_usual = not item.points or sum(item in other.items for other in squad) > 1
        is_held = not Counter(item.weapons) - Counter(bearer.weapons)
        if is_alike and is_usual and is_held and item.weapons != special.weapons:
            return item
    return None


def _role(weapon: Weapon) -> WeaponType | None:
    """A model has one gun, one pistol and one blade, unless the roster says otherwise."""
    return None if is_gun(weapon) else weapon.type


def _has_the_like(bearer: Bearer, item: WargearItem) -> bool:
    return bool(item.weapons) and _role(item.weapons[0]) in map(_role, bearer.weapons)


def _needs(bearer: Bearer, item: WargearItem, squad: int) -> bool:
    """A squad's standard gun is not for a leader whose own entry arms him."""
    is_armed_leader = squad > 1 and _leads(bearer) and any(each.is_standard for each in bearer.items)
    return not (_has_the_like(bearer, item) or (is_armed_leader and any(map(is_gun, item.weapons))))


def _is_issued(item: WargearItem) -> bool:
    """Whether one of these, listed for a squad, may mean one each."""
    is_mount = mentions(f"{TYPE_RULES}|^winged$", item.name)
    return item.number == 1 and (not item.points or is_plural(item.name) or bool(item.rules) or is_mount)


def _share_out(items: list[WargearItem], bearers: list[Bearer], unit: str, guesses: Guesses) -> None:
    sizes = Counter(bearer.figure.line and bearer.figure.line.name for bearer in bearers)
    rank_and_file = sorted(
        bearers, key=lambda bearer: (-sizes[bearer.figure.line and bearer.figure.line.name], _leads(bearer))
    )
    standard = [
        (item, [bearer for bearer in bearers if _needs(bearer, item, len(bearers))])
        for item in items
        if item.is_standard and item.number == 1
    ]
    for item, lacking in standard:
        items.remove(item)
        for bearer in lacking:
            _give(bearer, item)
    crews = sum(figure.crews for figure in {bearer.figure for bearer in bearers})
    # Those that are counted out come first, the most numerous first; then what may be standard issue.
    items.sort(key=lambda i: (_is_issued(i), -i.number, not is_plural(i.name), not _is_rifle(i)))
    specials: list[tuple[Bearer, WargearItem]] = []
    for item in items:
        if crews and item.number <= crews and any(gun.type is WeaponType.HEAVY for gun in item.weapons):
            gunners = sorted(rank_and_file, key=lambda bearer: _burden(bearer, item, rank_and_file[0]))
            for bearer in gunners[: crews if _is_issued(item) else item.number]:
                _give(bearer, item)
        elif item.number >= len(bearers):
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
                specials.append((bearer, item))
                _give(bearer, item)
            if item.weapons or item.rules or item.invulnerable:
                guesses.add("No bearer is recorded, so given to the rank and file", f"{item.name} in {unit}")
    _trade_guns(specials, bearers, unit, guesses)


def _trade_guns(
    specials: list[tuple[Bearer, WargearItem]], squad: list[Bearer], unit: str, guesses: Guesses
) -> None:
    """Takes away the guns that special weapons replace. It must follow the sharing out."""
    trades = {(bearer, old): item for bearer, item in specials if (old := _traded_for(item, bearer, squad))}
    for (bearer, old), item in trades.items():
        guesses.add("Special weapons replace the usual gun", f"{item.name} for {old.name} in {unit}")
        _take(bearer, old)


def _leads(bearer: Bearer) -> bool:
    return bearer.figure.count == 1 and mentions(LEADERS, bearer.figure.selection.name)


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
    is_leader = bearer.figure.line != trooper.figure.line or _leads(bearer) > _leads(trooper)
    return is_leader, len(bearer.weapons) if item.weapons else 0
