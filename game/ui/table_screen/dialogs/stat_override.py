"""Changing any stat of a unit, a model or a weapon by hand."""

from collections.abc import Sequence
from functools import partial

from game.armies.profiles import Profile, Weapon
from game.armies.stat_text import printed_stat
from game.files.yaml.parse_values import is_nothing
from game.render.core import theme
from game.rules.legality import faults
from game.rules.model.actions import SetStat
from game.rules.model.units import Unit
from game.rules.phases.set_stat import FACING_STATS, MODEL_STATS_BY_HAND, WEAPON_STATS_BY_HAND, stat_limits
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.text_input import read_number
from game.ui.kit.widgets import ROW, Pen
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session

_CAPTIONS = {"invulnerable": "Inv", **{name: name.title() for name in (*FACING_STATS, "range", "shots")}}
_SAVES = ("Sv", "invulnerable")
_CELL = 56


def _stat_text(owner: Profile | Weapon, stat: str) -> str:
    if isinstance(owner, Profile) and stat in FACING_STATS:
        return str(owner.armour[FACING_STATS.index(stat)]) if owner.armour else ""
    text = printed_stat(owner, stat).removesuffix(".0")
    return text + "+" * bool(text and stat in _SAVES)


def _groups(unit: Unit) -> dict[tuple[int, ...] | None, str]:
    """Return the whole unit, each kind of model in it, and each model, by their numbers."""
    groups: dict[tuple[int, ...] | None, str] = {None: "The whole unit"}
    for name in dict.fromkeys(model.profile.name for model in unit.models):
        numbers = tuple(model.number for model in unit.models if model.profile.name == name)
        if 1 < len(numbers) < unit.size:
            groups[numbers] = f"Every {name}"
    return groups | {(m.number,): f"{m.profile.name} {m.number + 1}" for m in unit.living if unit.size > 1}


class StatOverrideDialog(dialogs.Dialog):
    """This dialog has a field for each stat of the chosen models and their weapons."""

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session.window, f"Stats by hand: {session.view.units[id].name}", 680)
        self.session, self.id = session, id
        self.models: tuple[int, ...] | None = None

    def _put(self, stat: str, weapon: str | None, shown: str, typed: str) -> None:
        if typed == shown:
            return
        value = None if is_nothing(typed) else int(read_number(typed.rstrip("+ "), *stat_limits(stat)))
        action = SetStat(self.id, stat, value, self.models, weapon)
        if reasons := faults(self.session.view, action):
            raise ValueError(sentences(reasons))
        self.session.act(action, animate=False)
        self.window.redraw()

    def paint(self, pen: Pen, box: Box) -> None:
        unit = self.session.view.units[self.id]
        words = "Type a new figure, or - for none. It holds until you change it back. Rules apply on top."
        pen.paragraph(box, words, 14)
        if len(groups := _groups(unit)) > 1:
            pen.dropdown(
                box.cut_top(ROW, 10).cut_left(300),
                "Whose",
                groups,
                self.models,
                partial(setattr, self, "models"),
                size=14,
            )
        profiles = list(
            {m.profile: None for m in unit.models if self.models is None or m.number in self.models}
        )
        unsuited = ("T", "W", "Ld", "Sv") if unit.is_vehicle else FACING_STATS
        stats = [stat for stat in MODEL_STATS_BY_HAND if stat not in unsuited]
        self._paint_captions(pen, box.cut_top(18, 2), stats)
        self._paint_fields(pen, box.cut_top(ROW, 12), stats, profiles, None)
        weapons = [weapon for profile in profiles for weapon in profile.weapons]
        if names := list(dict.fromkeys(weapon.name for weapon in weapons)):
            width = len(WEAPON_STATS_BY_HAND) * (_CELL + 4)
            self._paint_captions(pen, box.cut_top(18, 2).cut_left(width), WEAPON_STATS_BY_HAND)
            for name, row in pen.rows(box.cut_top(min(5, len(names)) * (ROW + 4)), "weapons", names, ROW, 4):
                alike = [weapon for weapon in weapons if weapon.name == name]
                self._paint_fields(pen, row.cut_left(width, 8), WEAPON_STATS_BY_HAND, alike, name)
                pen.text(row, name, 14, bold=True)
        self.footer(pen, box, [Command("Done", self.close)])

    def _paint_captions(self, pen: Pen, row: Box, stats: Sequence[str]) -> None:
        for stat in stats:
            pen.text(row.cut_left(_CELL, 4), _CAPTIONS.get(stat, stat), 12, theme.MUTED, align="centre")

    def _paint_fields(
        self, pen: Pen, row: Box, stats: Sequence[str], owners: Sequence[Profile | Weapon], weapon: str | None
    ) -> None:
        for stat in stats:
            texts = {_stat_text(owner, stat) for owner in owners}
            shown, hint = (texts.pop(), "–") if len(texts) == 1 else ("", "varies")
            label = _CAPTIONS.get(stat, stat) + (f" of {weapon}" if weapon else "")
            put = partial(self._put, stat, weapon, shown)
            pen.field(
                row.cut_left(_CELL, 4),
                label,
                shown,
                put,
                enter=self.window.redraw,
                hint=hint,
                centred=True,
                size=14,
            )
