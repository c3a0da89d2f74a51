"""A strike, and the order in which the strikes of a combat are made."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from game.rules.attacks.hit_rolls import ToHit, merged
from game.rules.model.view import View

FIRST = 1000
LAST = -1000
"""FIRST and LAST are the steps before and after every Initiative."""


class Strike(Struct, frozen=True, omit_defaults=True):
    """A group of like attacks by some models of one unit. `each` holds one model's attacks."""

    step: int
    each: ToHit
    models: tuple[int, ...]
    supporting: bool = False

    @property
    def unit(self) -> str:
        return self.each.blow.unit


def batches_of(view: View, strikes: Iterable[Strike]) -> list[ToHit]:
    """Gathers the attacks of the models that are still standing, so that like attacks are rolled together."""
    batches = []
    for strike in strikes:
        standing = {figure.number for figure in view.units[strike.unit].figures}
        target = view.units[strike.each.target]
        wrecked = any(target.models[hull.model].wounds <= 0 for hull in strike.each.hulls)
        if target.on_table and not wrecked and (models := len(standing.intersection(strike.models))):
            batches.append(
                replace(strike.each, count=models * strike.each.count, rolled=models * strike.each.rolled)
            )
    return merged(batches)


def step_name(step: int) -> str:
    """Words a step of a combat for the log, as in `Initiative 4`."""
    return {FIRST: "Striking first", LAST: "Striking last"}.get(step, f"Initiative {step}")
