"""The override that changes any stat by hand."""

from msgspec.structs import replace

from game.armies.profiles import Profile
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import SetStat
from game.rules.model.events import LeadershipSet, ProfileChanged, Wounded
from game.rules.model.units import Model, Unit
from game.rules.model.wording import capitalised, counted, listed

FACING_STATS = ("front", "side", "rear")
MODEL_STATS_BY_HAND = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "invulnerable", *FACING_STATS)
WEAPON_STATS_BY_HAND = ("range", "S", "AP", "shots")


def stat_limits(stat: str) -> tuple[int, int]:
    """Gives the least and the most that a stat can be set to."""
    limits = {
        "Sv": (2, 6),
        "invulnerable": (2, 6),
        "AP": (1, 6),
        "range": (1, 240),
        "W": (1, 99),
        "shots": (1, 99),
    }
    return limits.get(stat, (0, 99))


def _models(unit: Unit, action: SetStat) -> list[Model]:
    named = [model for model in unit.models if action.models is None or model.number in action.models]
    return [
        m for m in named if action.weapon is None or any(w.name == action.weapon for w in m.profile.weapons)
    ]


def set_stat_faults(unit: Unit, action: SetStat) -> list[str]:
    """Lists the reasons why a stat cannot be changed so."""
    known, stat = WEAPON_STATS_BY_HAND if action.weapon else MODEL_STATS_BY_HAND, action.stat
    if stat not in known:
        return [f"The stats that can be changed are {listed(known)}"]
    models = _models(unit, action)
    if not models or not all(0 <= number < unit.size for number in action.models or ()):
        return [f"{unit.name} has no such {'weapon' if action.weapon else 'model'}"]
    least, most = stat_limits(stat)
    if (
        not least
        <= (
            action.value
            if action.value is not None
            else -1
            if stat in ("W", "shots", *FACING_STATS)
            else least
        )
        <= most
    ):
        return [f"{capitalised(stat)} is from {least} to {most}"]
    if stat == "W" and any(model.profile.armour for model in models):
        return ["A vehicle has armour, and no Wounds"]
    return ["Only a vehicle has armour"] if stat in FACING_STATS and not unit.is_vehicle else []


def set_stat(game: Transaction, action: SetStat) -> None:
    """Changes the stat, and logs it.

    A model that gains or loses Wounds keeps the wounds that it has taken.
    """
    unit = game.unit(action.unit)
    models = _models(unit, action)
    for profile in dict.fromkeys(model.profile for model in models):
        alike, changed = [model for model in models if model.profile == profile], _changed(profile, action)
        game.emit(ProfileChanged(unit.id, tuple(model.number for model in alike), changed))
        if gained := changed.wounds - profile.wounds:
            game.emit(Wounded(unit.id, {m.number: max(1, m.wounds + gained) for m in alike if m.wounds}))
    if action.stat == "Ld" and unit.leadership and action.value:
        game.emit(LeadershipSet(unit.id, action.value))
    who = unit.name if len(models) == unit.size else f"{counted(len(models), 'model')} of {unit.name}"
    what = f"{action.weapon} {action.stat}" if action.weapon else action.stat
    value = (
        "none" if action.value is None else f"{action.value}{'+' * (action.stat in ('Sv', 'invulnerable'))}"
    )
    game.log("override", f"By hand: {what} is now {value} for {who}", unit.id)


def _changed(profile: Profile, action: SetStat) -> Profile:
    stat, value = action.stat, action.value
    if action.weapon:
        changes = {stat: value} | ({f"variable_{stat}": None} if stat in ("S", "shots") else {})
        weapons = (replace(w, **changes) if w.name == action.weapon else w for w in profile.weapons)
        return replace(profile, weapons=tuple(weapons))
    if stat in FACING_STATS:
        usual = profile.armour or (value,) * len(FACING_STATS)
        return replace(
            profile,
            armour=tuple(
                value if face == stat else was for face, was in zip(FACING_STATS, usual, strict=True)
            ),
        )
    replaced = {"S": "variable_S", "A": "variable_A", "T": "outright_T"}.get(stat)
    return replace(profile, **{stat: value}, **({replaced: None} if replaced else {}))
