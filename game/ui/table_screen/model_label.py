"""The label of the model under the pointer: its name, its weapons and its Wounds left."""

from collections import Counter
from functools import lru_cache

import pygame

from game.armies.profiles import gun_name
from game.render.core import icons, text, theme
from game.render.core.camera import Lens
from game.render.core.stamps import StampSheet
from game.render.labels.placement import OverlayNote
from game.render.overlays import Overlay
from game.render.units import sprites
from game.render.units.equipment import carried_weapons
from game.rules.model.units import Model
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.table.shapes import Footprint

_WIDEST = 180


class ModelLabel(Overlay, frozen=True):
    """This overlay rings one model, and describes it on a small card."""

    footprint: Footprint
    name: str
    weapons: str
    condition: str
    above: bool = False
    """The card goes above the model if this is true, and otherwise below."""

    @classmethod
    def of(cls, model: Model, footprint: Footprint, above: bool = False) -> "ModelLabel":
        """Return the label of a model that stands on a footprint."""
        return cls(footprint, model.profile.name, _weapons_text(model), _condition_text(model), above)

    def over(self, lens: Lens, view: View | None) -> list[StampSheet]:
        return [sprites.base_rings([self.footprint], lens, (*theme.WHITE, 170), gap=1, width=1)]

    def notes(self, lens: Lens, view: View | None) -> list[OverlayNote]:
        card, (x, y) = _card(self.name, self.weapons, self.condition, lens.ui), lens.at(self.footprint.point)
        radius = round(min(self.footprint.base.length, self.footprint.base.across) / 2 * lens.scale)
        gap = round(self.footprint.base.reach * lens.scale) + lens.px(8)
        spot = card.get_rect(midbottom=(x, y - gap)) if self.above else card.get_rect(midtop=(x, y + gap))
        return [OverlayNote(card, [spot], (x, y - radius if self.above else y + radius))]


def _weapons_text(model: Model) -> str:
    carried = Counter(
        (gun_name(model.profile.weapons[places[0]]), any(place in model.lost_weapons for place in places))
        for places in carried_weapons(model.profile)
    )
    return ", ".join(
        name + f" ×{count}" * (count > 1) + " (destroyed)" * lost for (name, lost), count in carried.items()
    )


def _condition_text(model: Model) -> str:
    if model.profile.armour:
        return ", ".join(status.label for status in model.damage).capitalize() or "Undamaged"
    return f"{model.wounds} of {counted(model.profile.wounds, 'Wound')} left"


@lru_cache(maxsize=32)
def _card(name: str, weapons: str, condition: str, ui: float) -> pygame.Surface:
    size, pad = max(6, round(12 * ui)), round(5 * ui)
    parts = ((name, theme.TEXT, True), (weapons, theme.TEXT, False), (condition, theme.MUTED, False))
    lines = [
        text.render(line, size, colour, bold)
        for words, colour, bold in parts
        if words
        for line in text.wrap(words, size, round(_WIDEST * ui), bold, 6)
    ]
    width, pitch = max(line.width for line in lines), text.height(size)
    card = pygame.Surface((width + 3 * pad, pitch * len(lines) + 2 * pad), pygame.SRCALPHA)
    icons.draw_rounded_box(card, card.get_rect(), theme.BACKGROUND, pad)
    for number, line in enumerate(lines):
        card.blit(line, (pad * 3 // 2, pad + number * pitch))
    return card.premul_alpha()
