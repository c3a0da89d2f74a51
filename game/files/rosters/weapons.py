"""Weapons, from a roster's stat lines and names."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.rosters.guesses import Guesses
from game.files.rosters.names import mentions
from game.files.rosters.profiles import INEXACT, parse_stat
from game.files.rosters.rule_text import denies, plain, read_weapon_text
from game.files.rosters.stat_lines import StatLine, StatLineKind
from game.files.rosters.weapon_rules import with_special_rules
from game.files.special_rules.definitions import rule_key
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_stats import ParsedStat
from game.files.yaml.parse_values import UnreadableValue, is_nothing

_BY_NAME = "Weapon rules guessed from names and stats"
_LONGEST_RULE = 40
"""Longer text is a paragraph of rules, and not the name of one."""
_STRONGEST = 10
_TYPE_WORDS = ("ordnance", "assault", "heavy", "pistol", "rapid", "melee")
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
_FURTHER_BLOW = r"in addition to .{0,30}attacks|independently of .{0,30}attacks|one automatic hit"
_GRENADES = {
    Rule.FRAG_GRENADES: r"frag\b.*\b(grenade|bombz?)|frag \w*bombz?|assault grenade",
    Rule.KRAK_GRENADES: r"krak\b.*(grenade|bombz?)",
    Rule.MELTA_BOMBS: r"melta[- ]?bomb",
}


def grenades_in(name: str) -> list[Rule]:
    """Returns the grenades that a name mentions, as rules, which is how the referee knows them."""
    if mentions("launcher|harness|pack", name):
        return []
    return [rule for rule, pattern in _GRENADES.items() if mentions(pattern, name)]


def is_gun(weapon: Weapon) -> bool:
    """Says whether a weapon is neither a pistol nor a close combat weapon."""
    return weapon.type not in (WeaponType.MELEE, WeaponType.PISTOL)


def is_wielded(line: StatLine) -> bool:
    """Says whether a weapon's stat line is a gun or a blade. Grenades and further blows may have one too."""
    is_a_further_blow = mentions("melee", line.get("range")) and re.search(
        _FURTHER_BLOW, plain(line.get("abilities"))
    )
    if grenades_in(line.name) or is_a_further_blow:
        return False
    is_thrown = mentions("grenade|bombz?|mine|charge", line.name)
    return not (is_thrown and is_nothing(line.get("range").lower().replace("n/a", "")))


def weapon_named(name: str, on_hull: bool, guesses: Guesses) -> Weapon | None:
    """Guesses a close combat weapon from its name alone, or returns None if the name suggests none."""
    if not mentions(f"{_FISTS}|{_POWERED}|{_PLAIN}", name):
        return None
    return weapon_of(StatLine(name, StatLineKind.WEAPON, {}), (), on_hull, guesses)


def weapon_of(
    line: StatLine,
    rule_names: tuple[str, ...],
    on_hull: bool,
    guesses: Guesses,
    rule_texts: Mapping[str, str] | None = None,
) -> Weapon:
    """Builds a weapon from a stat line. `rule_names` are the rules of the selection that it came with."""
    texts = {rule_key(name): text for name, text in (rule_texts or {}).items()}
    firing = parse_stats.weapon_type(_respelt(line.get("type")))
    listed, text = _names_or_prose(line.get("abilities"))
    text = f"{text} {texts.get(rule_key(line.name), '')}".strip()
    if re.fullmatch(r"[2-6]\+", line.get("S")):  # It is the roll to wound.
        text = text if "wound" in text else f"Wounds on {line.get('S')}. {text}".strip()
        line = replace(line, cells=line.cells | {"S": "-"})
    listed += ["Master-crafted"] * mentions("master[- ]crafted", line.name)
    rules = [*firing.rules, *filter(None, map(parse_values.rule, listed))]
    notes = [part for part in firing.unknown if len(part) <= _LONGEST_RULE]
    notes += [part for part in listed if not parse_values.rule(part)]
    try:
        reach, is_exact = parse_stats.weapon_range(line.get("range"))
    except UnreadableValue:
        reach, is_exact = _rough_range(line.get("range")), False
    shoots = firing.type is not None or not is_nothing(line.get("range"))
    if reach.melee or firing.type is WeaponType.MELEE or not shoots:
        weapon = _melee(line, text, rules, notes, on_hull, guesses)
    else:
        weapon = _gun(line, firing, ParsedStat(reach, is_exact), notes, guesses)
        rules += [*reach.rules, *_hinted_rules(line.name, text, rules, (*notes, *rule_names), guesses)]
        weapon = _finished(weapon, rules, notes)
    settled = {rule_key(line.name), *["unwieldy"] * (Rule.POWER_FIST in weapon.rules)}
    others = [name for name in rule_names if rule_key(name) not in settled]
    others += ["psychic shot"] * mentions("psychic test", line.name)
    return with_special_rules(weapon, text, others, texts, guesses)


def _respelt(text: str) -> str:
    """Mends the spelling of a weapon's type, and parts it from the rules that follow it."""

    def mended(word: re.Match[str]) -> str:
        return parse_values.closest_match(word[0], _TYPE_WORDS, 0.78) or word[0]

    # A slash between figures, as in `Salvo 2/4`, does not part two rules.
    text = re.sub(r"(?<=\d)/(?=\d)", " or ", re.sub(r"[A-Za-z]{5,}", mended, text, count=1))
    # After another type, as in `Heavy 1 Ord Blast`, the words give only the size of the marker.
    text = re.sub(r"(?<=\d) ord(\.|[a-z]*nance)? (blast|template)", ", blast, large blast", text, flags=re.I)
    text = re.sub(r"\bord(\.|[a-z]*nance)? (blast|template)", "ordnance, blast", text, flags=re.I)
    return re.sub(r"^((?:heavy|assault) ?(?:\d*d?\d(?:\+\d)?|\d?[ax])) ", r"\1, ", text, flags=re.I)


def _names_or_prose(abilities: str) -> tuple[list[str], str]:
    parts = [part.strip(" .") for part in re.split(r"[,;]", abilities)]
    is_prose = any(len(part) > _LONGEST_RULE or len(part.split()) > 3 for part in parts)
    if is_prose or re.search(r"^ignores |\. ", abilities.lower()):
        return [], abilities
    return [part for part in parts if not is_nothing(part)], ""


def _gun(
    line: StatLine,
    firing: parse_stats.ParsedWeaponType,
    reach: ParsedStat[parse_stats.ParsedRange],
    notes: list[str],
    guesses: Guesses,
) -> Weapon:
    """Reads a gun's figures, and adds to `notes` those that are not read exactly."""

    def keep(key: str, text: str, reading: object) -> None:
        notes.append(f"{key}: {text[:_LONGEST_RULE]}".strip())
        guesses.add(INEXACT, f"{line.name} {notes[-1]} as {'nothing' if reading is None else reading}")

    most, least = reach.value.most, reach.value.least
    if not reach.exact:
        keep("range", line.get("range"), most and f"{most:g}")
    figures = {key: parse_stat(line.get(key)) for key in ("S", "AP")}
    if strength := parse_stats.variable(line.get("S")):
        figures["S"] = ParsedStat(None)
    if figures["AP"].value == 0:
        # It means no armour piercing, but as a figure it would beat every save.
        figures["AP"] = ParsedStat(None, exact=False)
    is_described = not is_nothing(line.get("abilities"))
    for key, figure in figures.items():
        # The text of a gun with S `X` says how it wounds.
        if not figure.exact and not (key == "S" and line.get(key) in "X*" and is_described):
            keep(key, line.get(key), figure.value)
    kind, shots, rolled = firing.type, firing.shots, None
    if kind is None:
        meant = parse_values.closest_match(
            re.split(r"[\d,/]", line.get("type"))[0], ("assault", "rapid fire", "pistol")
        )
        kind = WeaponType(meant or ("assault" if Rule.TEMPLATE in reach.value.rules else "heavy"))
        salvo = re.search(r"\b([1-9])\b", line.get("type").split(",")[0])
        shots = int(salvo[1]) if salvo and kind in _COUNTED else 1
        guesses.add("Weapon types guessed", f"{line.name} as {kind} {shots}")
    for note in tuple(notes) if kind in _COUNTED else ():
        if found := parse_stats.variable_shots(note):
            notes.remove(note)
            rolled = found[0]
    name = re.sub(r"^[2-9] ?x ", "", line.name)
    gun = Weapon(name, kind, shots, most, least, figures["S"].value, figures["AP"].value)
    return replace(gun, variable_S=strength, variable_shots=rolled)


def _hinted_rules(
    name: str, text: str, stated: list[Rule], said: tuple[str, ...], guesses: Guesses
) -> Iterator[Rule]:
    """Yields the built-in rules that a gun's name, text or other rules point to, and are not denied."""
    in_text = read_weapon_text(text, False).rules
    for rule in dict.fromkeys((*_GUN_RULES, *in_text)):
        pattern = _GUN_RULES.get(rule, str(rule))
        is_named = mentions(pattern, *said, *[name] * (rule is not Rule.BLAST)) and not denies(pattern, text)
        is_implied = (rule is Rule.BLAST and Rule.ORDNANCE in stated) or (
            rule is Rule.PINNING and Rule.SNIPER in in_text
        )
        if (is_named or rule in in_text) and rule not in stated and not is_implied:
            guesses.add(_BY_NAME, f"{name} is {rule}")
            yield rule


def in_the_hands_of(weapon: Weapon, bearer: Profile, attacks: int | None, guesses: Guesses) -> Weapon:
    """Settles the figures that a gun takes from its bearer, whose own Attacks are `attacks`."""
    strength = weapon.variable_S
    if strength and strength.stat and bearer.S and is_gun(weapon):
        figure = bearer.S * strength.times + strength.number
        if not 1 <= figure <= _STRONGEST:
            weapon = replace(weapon, S=min(_STRONGEST, max(1, figure)), variable_S=None)
    for note in weapon.notes:
        if attacks and (found := re.fullmatch(r"(?:assault|heavy) ?([1-4]?)[ax]", note.lower())):
            notes = tuple(other for other in weapon.notes if other != note)
            shots = min(parse_stats.MOST_SHOTS, attacks * int(found[1] or 1))
            weapon = replace(weapon, shots=shots, notes=notes)
            guesses.add("Shots taken from the bearer's Attacks", f"{weapon.name} of {bearer.name}, {shots}")
    return weapon


def _rough_range(text: str) -> parse_stats.ParsedRange:
    """`< 18"`, `18" to 42" max`, or a template under another name."""
    if distances := re.findall(r"\b[1-9]\d{0,2}\b", text):
        return parse_stats.ParsedRange(float(max(map(int, distances))))
    return parse_stats.ParsedRange(
        rules=(Rule.TEMPLATE,) if mentions(r"template|\w*storm|flame", text) else ()
    )


def _melee(
    line: StatLine, text: str, rules: list[Rule], notes: list[str], on_hull: bool, guesses: Guesses
) -> Weapon:
    strength, piercing = line.get("S")[:_LONGEST_RULE], parse_stat(line.get("AP")).value
    doubles = re.search(r"[x×*] ?2\b|\b2 ?[x×]", strength.lower()) is not None
    in_text, guess = read_weapon_text(text, True).rules, None
    if mentions(r"(dreadnought|walker)\b.* (weapon|ccw|fist)", line.name):
        guess = Rule.WALKER_FIST
    elif doubles or mentions(_FISTS, line.name) or Rule.POWER_FIST in in_text:
        guess = Rule.WALKER_FIST if on_hull else Rule.POWER_FIST
    elif in_text or mentions(_POWERED, line.name) or (piercing and piercing <= 3):
        guess = None if denies("power weapon|ignores? armour", text) else Rule.POWER_WEAPON
    if guess and not {Rule.POWER_FIST, Rule.WALKER_FIST, Rule.POWER_WEAPON} & set(rules):
        rules.append(guess)
        if parse_values.rule(line.name) is not guess and not in_text:
            guesses.add(_BY_NAME, f"{line.name} is a {guess}")
    if Rule.POWER_FIST in rules:  # It strikes last already.
        notes = [note for note in notes if note.lower() != "unwieldy"]
    if re.search(r"(two|2)[- ]handed|both hands", plain(text)) or denies(r"gain \+1 a", text):
        notes.append("two-handed")
    if piercing and not (in_text or denies("armour sav", text)):
        notes.append(f"AP: {piercing}")
    is_fist = Rule.POWER_FIST in rules or Rule.WALKER_FIST in rules
    is_doubled = is_fist and re.fullmatch(r"(user ?)?[x×*] ?2|2 ?[x×]", strength.lower().strip())
    blade = Weapon(line.name, WeaponType.MELEE)
    if is_doubled or is_nothing(strength) or parse_stats.is_bearers_strength(strength):
        return _finished(blade, rules, notes)
    if amount := parse_stats.variable(strength):
        blade = replace(blade, variable_S=amount)
    elif re.fullmatch(r"[1-9]|10", strength):
        blade = replace(blade, S=int(strength))
    else:
        notes.append(f"S: {strength}")
        guesses.add("The Strength of these close combat weapons is only a note", f"{line.name} S {strength}")
    return _finished(blade, rules, notes)


def _finished(weapon: Weapon, rules: list[Rule], notes: list[str]) -> Weapon:
    return replace(weapon, rules=tuple(dict.fromkeys(rules)), notes=tuple(dict.fromkeys(notes)))
