"""Which of its guns and firing modes a model fires."""

import math
from collections.abc import Container, Iterable, Iterator

from game.armies.profiles import Rule
from game.rules.model.units import Unit
from game.rules.model.wording import counted
from game.rules.shooting.shots import HeldFire, Shot


def best_first(options: Iterable[Shot | HeldFire], prefer: Container[str]) -> list[Shot]:
    """Ranks the shots among some options: those that the owner prefers, and then by their worth."""
    shots = (option for option in options if isinstance(option, Shot))
    return sorted(shots, key=lambda shot: (shot.gun.name not in prefer, -shot.worth))


def one_mode_each(options: list[Shot | HeldFire], prefer: Container[str]) -> list[Shot | HeldFire]:
    """Keeps only the best firing mode of each gun that has several."""
    best = {shot.gun.mode_of: shot.gun.name for shot in best_first(options, prefer)[::-1] if shot.gun.mode_of}
    return [
        o
        for o in options
        if not (isinstance(o, Shot) and o.gun.mode_of and best[o.gun.mode_of] != o.gun.name)
    ]


def guns_fired(
    unit: Unit, options: list[Shot | HeldFire], allowed: int | None, prefer: Container[str]
) -> Iterator[Shot | HeldFire]:
    """The best that a model may fire together. A vehicle's ordnance fires alone."""
    shots = best_first(options, prefer)
    if not unit.is_vehicle:
        yield from shots[:allowed] or (option for option in options if isinstance(option, HeldFire))
        return
    ordnance = [shot for shot in shots if Rule.ORDNANCE in shot.gun.rules][:1]
    others = [shot for shot in shots if Rule.ORDNANCE not in shot.gun.rules][:allowed]
    fired = max(
        ordnance,
        others,
        key=lambda group: (
            any(shot.gun.name in prefer for shot in group),
            math.fsum(shot.worth for shot in group),
            len(group),
        ),
    )
    yield from fired
    for option in options:
        if isinstance(option, HeldFire):
            yield option
        elif not any(option is shot for shot in fired):
            limit = f"only {counted(allowed or 0, 'weapon')} may fire after moving"
            why = "ordnance fires alone" if ordnance else limit
            yield HeldFire(option.unit, option.model, why, gun=option.gun.name)
