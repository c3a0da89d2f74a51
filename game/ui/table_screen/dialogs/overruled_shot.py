"""A shot that the players insist on, even when the referee has passed over the Shooting phase."""

from functools import partial

from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.model.actions import Shoot
from game.rules.phases.declare_attack import is_between_attacks
from game.table.shapes import gap_between
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.table_screen.session import Session


def overruled_shot_command(session: Session, barred: str, group: str) -> Command:
    """Return the command that lists the selected unit's enemies, to enter the result of a shot at one."""
    view, off = session.view, barred
    unit = view.units.get(session.selected or "")
    bases = firing_bases(view, unit) if unit else ()
    if not bases:
        off = off or "Select a unit on the table first."
    elif not is_between_attacks(view):
        off = off or "Answer the card first."

    def list_targets() -> None:
        assert unit
        gaps = sorted(
            (gap_between(bases, enemy.footprints), enemy.id) for enemy in view.on_table(unit.side.other)
        )
        rows = [
            Command(
                f"At {view.units[id].name}, {gap:.1f}″",
                partial(session.act, Shoot(unit.id, id, overrule=True)),
            )
            for gap, id in gaps
        ]
        dialogs.menu(session.window, rows)

    tip = "The selected unit shoots, whatever the referee thinks, and you enter the losses"
    return Command("Enter a shot's result", list_targets, "shift+i", tip, off, group)
