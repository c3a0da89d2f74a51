"""Weapons, from a roster's stat lines and names."""

import re

from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon, WeaponType
from game.files.rosters.guesses import Guesses
from game.files.rosters.names import mentions
from game.files.rosters.profiles import INEXACT, mean_roll, parse_stat
from game.files.rosters.stat_lines import StatLine, StatLineKind
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing

_BY_NAME = "Weapon rules guessed from names and stats"
_LONGEST_RULE = 40
"""Longer text is a paragraph of rules, which stays in the roster."""
_COUNTED = (WeaponType.ASSAULT, WeaponType.HEAVY)
_GUN_RULES = {
    Rule.TWIN_LINKED: "twin[- ]linked",
    Rule.MELTA: r"\w*melta\w*",
    Rule.SNIPER: "sniper",
    Rule.BLAST: "blast",
    Rule.GETS_HOT: "gets hot",
    Rule.BARRAGE: "barrage",
    Rule.PINNING: "pinning",
}
_FISTS = r"power ?(fist|klaw|claw)|chain ?fist|thunder ?hammer"
_POWERED = r"(power|force) (weapon|sword|axe|maul|lance|spear|staff|stave|blade)|lightning claw"
_PLAIN = r"(close combat|hand|melee) weapon|ccw|chainsword|combat blade"
_GRENADES = {
    Rule.FRAG_GRENADES: r"frag\b.*\b(grenade|bomb)|(assault|plasma) grenade",
    Rule.KRAK_GRENADES: r"krak\b.*\bgrenade",
    Rule.MELTA_BOMBS: r"melta[- ]?bomb",
}


def grenades_in(name: str) -> list[Rule]:
    """Returns the grenades that a name mentions, as rules, which is how the referee knows them."""
    if mentions("launcher|harness", name):
        return []
    return [rule for rule, pattern in _GRENADES.items() if mentions(pattern, name)]


def is_gun(weapon: Weapon) -> bool:
    """Says whether a weapon is neither a pistol nor a close combat weapon."""
    return weapon.type not in (WeaponType.MELEE, WeaponType.PISTOL)


def weapon_named(name: str, on_hull: bool, guesses: Guesses) -> Weapon | None:
    """Guesses a close combat weapon from its name alone, or returns None if the name suggests none."""
    if not mentions(f"{_FISTS}|{_POWERED}|{_PLAIN}", name):
        return None
    return _melee(StatLine(name, StatLineKind.WEAPON, {}), [], [], on_hull, guesses)


def weapon_of(line: StatLine, rule_names: tuple[str, ...], on_hull: bool, guesses: Guesses) -> Weapon:
    """Builds a weapon from a stat line. `rule_names` are the rules of the selection that it came with."""
    # A slash between figures, as in `Salvo 2/4`, does not part two rules.
    firing = parse_stats.weapon_type(re.sub(r"(?<=\d)/(?=\d)", " or ", line.get("type")))
    rules, notes = list(firing.rules), [part for part in firing.unknown if len(part) <= _LONGEST_RULE]
    _read_abilities(line.get("abilities"), rules, notes)
    try:
        reach, is_exact = parse_stats.weapon_range(line.get("range"))
    except UnreadableValue:
        reach, is_exact = _rough_range(line.get("range")), False
    shoots = firing.type is not None or not is_nothing(line.get("range"))
    if reach.melee or firing.type is WeaponType.MELEE or not shoots:
        return _melee(line, rules, notes, on_hull, guesses)

    def keep(key: str, text: str, reading: object) -> None:
        notes.append(f"{key}: {text[:_LONGEST_RULE]}".strip())
        guesses.add(INEXACT, f"{line.name} {notes[-1]} as {'nothing' if reading is None else reading}")

    if not is_exact:
        keep("range", line.get("range"), reach.most and f"{reach.most:g}")
    figures = {key: parse_stat(line.get(key)) for key in ("S", "AP")}
    if figures["AP"].value == 0:
        # It means no armour piercing, but as a figure it would beat every save.
        figures["AP"] = parse_stats.ParsedStat(None, exact=False)
    for key, figure in figures.items():
        if not figure.exact:
            keep(key, line.get(key), figure.value)
    kind: WeaponType | None = firing.type
    shots = firing.shots
    if kind is None:
        meant = parse_values.closest_match(
            re.split(r"[\d,/]", line.get("type"))[0], ("assault", "rapid fire", "pistol")
        )
        kind = WeaponType(meant or ("assault" if Rule.TEMPLATE in reach.rules else "heavy"))
        salvo = re.search(r"\b([1-9])\b", line.get("type").split(",")[0])
        shots = int(salvo[1]) if salvo and kind in _COUNTED else 1
        guesses.add("Weapon types guessed", f"{line.name} as {kind} {shots}")
    elif kind in _COUNTED and (rolled := mean_roll(line.get("type").split(",")[0])):
        shots = rolled
        guesses.add(INEXACT, f"{line.name} {line.get('type')[:_LONGEST_RULE]} as {kind} {shots}")
    rules += reach.rules
    for rule, pattern in _GUN_RULES.items():
        hinted = mentions(pattern, *notes, *rule_names) or (
            rule is not Rule.BLAST and mentions(pattern, line.name)
        )
        hinted |= rule is Rule.GETS_HOT and mentions(pattern, line.get("abilities"))
        if hinted and rule not in rules and not (rule is Rule.BLAST and Rule.ORDNANCE in rules):
            rules.append(rule)
            guesses.add(_BY_NAME, f"{line.name} is {rule}")
    return _finished(
        Weapon(line.name, kind, shots, reach.most, reach.least, figures["S"].value, figures["AP"].value),
        rules,
        notes,
    )


def _rough_range(text: str) -> parse_stats.ParsedRange:
    """`< 18"`, `18" to 42" max`, or a template under another name."""
    if distances := re.findall(r"\b[1-9]\d{0,2}\b", text):
        return parse_stats.ParsedRange(float(max(map(int, distances))))
    return parse_stats.ParsedRange(
        rules=(Rule.TEMPLATE,) if mentions(r"template|\w*storm|flame", text) else ()
    )


def _read_abilities(text: str, rules: list[Rule], notes: list[str]) -> None:
    parts = [part.strip(" .") for part in re.split(r"[,;]", text)]
    if any(len(part) > _LONGEST_RULE or len(part.split()) > 4 for part in parts):
        notes.append("has special rules: see the army book")
        return
    for part in parts:
        if known := parse_values.rule(part):
            rules.append(known)
        elif not is_nothing(part):
            notes.append(part)


def _melee(line: StatLine, rules: list[Rule], notes: list[str], on_hull: bool, guesses: Guesses) -> Weapon:
    strength, piercing = line.get("S")[:_LONGEST_RULE], parse_stat(line.get("AP")).value
    doubles = re.search(r"[x×*] ?2\b|\b2 ?[x×]", strength.lower()) is not None
    guess = None
    if doubles or mentions(_FISTS, line.name):
        guess = Rule.WALKER_FIST if on_hull else Rule.POWER_FIST
    elif mentions(r"(dreadnought|walker)\b.* (weapon|ccw|fist)", line.name):
        guess = Rule.WALKER_FIST
    elif mentions(_POWERED, line.name) or (piercing and piercing <= 3):
        guess = Rule.POWER_WEAPON
    if guess and not {Rule.POWER_FIST, Rule.WALKER_FIST, Rule.POWER_WEAPON} & set(rules):
        rules.append(guess)
        if parse_values.rule(line.name) is not guess:
            guesses.add(_BY_NAME, f"{line.name} is a {guess}")
    is_fist = Rule.POWER_FIST in rules or Rule.WALKER_FIST in rules
    is_applied = is_fist and re.fullmatch(r"(user ?)?[x×*] ?2|2 ?[x×]", strength.lower().strip())
    if Rule.POWER_FIST in rules:  # It strikes last already.
        notes = [note for note in notes if note.lower() != "unwieldy"]
    if not (is_nothing(strength) or parse_stats.is_bearers_strength(strength) or is_applied):
        notes.append(f"S: {strength}")
    if not (is_nothing(strength) or parse_stats.is_bearers_strength(strength) or doubles):
        guesses.add("The Strength of these close combat weapons is only a note", f"{line.name} S {strength}")
    if piercing:
        notes.append(f"AP: {piercing}")
    return _finished(Weapon(line.name, WeaponType.MELEE), rules, notes)


def _finished(weapon: Weapon, rules: list[Rule], notes: list[str]) -> Weapon:
    return replace(weapon, rules=tuple(dict.fromkeys(rules)), notes=tuple(dict.fromkeys(notes)))
