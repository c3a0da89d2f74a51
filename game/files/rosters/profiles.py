"""A model's stat line, from a roster's text. Whatever is not read exactly is kept as a note."""

import re

from msgspec.structs import replace

from game.armies.profiles import Profile, Rule, WeaponType
from game.files.rosters.guesses import Guesses
from game.files.rosters.stat_lines import StatLine, StatLineKind
from game.files.yaml import parse_stats
from game.files.yaml.parse_values import UnreadableValue, is_nothing, tidy

INEXACT = "Stats that are read in part or not at all, with the originals in the notes"
_STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")


def parse_stat(text: str) -> parse_stats.ParsedStat[int | None]:
    """Reads a stat as `parse_stats.stat` does, but gives an inexact None for unreadable text.

    A player cannot mend a roster, so it is not refused for this.
    """
    try:
        return parse_stats.stat(text)
    except UnreadableValue:
        return parse_stats.ParsedStat(None, exact=False)


def mean_roll(text: str) -> int | None:
    """Returns the average of a roll such as `D6` or `2D3+1`, rounded down, or None if there is none."""
    found = re.search(r"\b(\d?)d([36])\b(?: ?\+ ?(\d))?", tidy(text))
    return int(found[1] or 1) * (int(found[2]) + 1) // 2 + int(found[3] or 0) or None if found else None


def profile_of(line: StatLine, name: str, guesses: Guesses) -> Profile:
    """Builds a model's profile from a stat line, keeping what is not read exactly as notes."""
    notes: list[str] = []

    def keep(key: str, text: str, reading: object) -> None:
        notes.append(f"{key}: {text}")
        guesses.add(INEXACT, f"{line.name} {key}: {text} as {'nothing' if reading is None else reading}")

    def read(key: str) -> int | None:
        text = line.get(key)[:40]
        value, is_exact = parse_stat(text)
        if added := re.fullmatch(r"(\d) ?\+ ?(\d)", text):
            return int(added[1]) + int(added[2])
        if key in "SA" and re.fullmatch(r"\d ?\(\d\d?\)", text):
            notes.append(f"{key}: {text}")  # `with_bracketed_stats` settles it, once the weapons are known.
        elif not is_exact:
            keep(key, text, value)
        return value

    rolled = {key: amount for key in "SA" if (amount := parse_stats.variable(line.get(key))) and amount.dice}
    toughness, outright = parse_stats.toughness(line.get("T")) or (read("T"), None)
    stats = {key: None if key in rolled or key == "T" else read(key) for key in _STATS}
    armour = None
    if line.kind is StatLineKind.HULL:
        front = read("front") if "front" in line.cells else read("armour")
        side = read("side") or front
        rear = read("rear") or side
        armour = (front, side, rear) if front and side and rear else None
    save, invulnerable = None, None
    try:
        (save, invulnerable), is_exact = parse_stats.save(line.get("Sv"))
        if not is_nothing(line.get("invulnerable")):
            invulnerable = parse_stats.roll_needed(line.get("invulnerable"))
    except UnreadableValue:
        is_exact = False
    if not is_exact:
        keep("Sv", f"{line.get('Sv')[:40]} {line.get('invulnerable')[:40]}".strip(), save and f"{save}+")
    return Profile(
        name,
        WS=stats["WS"],
        BS=stats["BS"],
        S=stats["S"],
        T=toughness,
        W=stats["W"] or None,
        I=stats["I"],
        A=stats["A"],
        Ld=stats["Ld"],
        Sv=save,
        invulnerable=invulnerable,
        armour=armour,
        notes=tuple(notes),
        outright_T=outright,
        variable_S=rolled.get("S"),
        variable_A=rolled.get("A"),
    )


def with_bracketed_stats(profile: Profile, guesses: Guesses) -> Profile:
    """Drops the note of S `5(10)` or A `2(3)` where the model's weapons give the figure in brackets."""
    rules = {rule for weapon in profile.weapons for rule in weapon.rules}
    explained = []
    if profile.S and rules & {Rule.POWER_FIST, Rule.WALKER_FIST}:
        explained.append(f"S:{profile.S}({min(10, 2 * profile.S)})")
    if profile.A and any(weapon.type is WeaponType.MELEE for weapon in profile.weapons):
        explained.append(armed := f"A:{profile.A}({profile.A + 1})")
        if any(note.replace(" ", "") == armed for note in profile.notes):
            profile = replace(profile, rules=tuple(dict.fromkeys((*profile.rules, Rule.TWO_HAND_WEAPONS))))
    notes = tuple(note for note in profile.notes if note.replace(" ", "") not in explained)
    for found in filter(None, (re.fullmatch(r"[SA]: (\d) ?\(\d\d?\)", note) for note in notes)):
        guesses.add(INEXACT, f"{profile.name} {found[0]} as {found[1]}")
    return replace(profile, notes=notes)
