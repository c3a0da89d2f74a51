"""The foot of the card, which appears only while a special rule can be used or must be settled."""

from game.render.core import theme
from game.ui.kit.box import Box
from game.ui.kit.commands import key_label
from game.ui.kit.widgets import Pen
from game.ui.table_screen.rules_at_hand import RulesAtHand


def paint_rule_prompts(pen: Pen, box: Box, rules: RulesAtHand) -> None:
    """Paint the button for a rule that needs an order, and any reminder, off the top of the box."""
    if use := rules.use_command():
        row = box.cut_top(26, 4)
        pen.command(row, use, "outline", shown=f"{use.label}   ({key_label(use.key)})", size=13)
        pen.outline(row, theme.ACCENT)
    if not rules.reminders:
        return
    text = rules.shown[0].text
    strip = box.cut_top(pen.height(text, box.width - 16, 12, most=3) + 54, 4)
    pen.fill(strip, theme.mix(theme.CARD, theme.WARNING, 0.14), 8)
    inside = strip.inset(8, 4)
    pen.text(inside.cut_top(18), rules.heading(), 13, theme.WARNING, bold=True)
    pen.paragraph(inside, text, 12, theme.TEXT, gap=3, most=3)
    row, commands = inside.cut_top(23), rules.settle_commands()
    for command in reversed(commands):
        pen.command(row.cut_right(pen.width(command.label, 12) + 16, 4), command, size=12)
    if len(commands) == 1:
        pen.text(row, "For you to settle", 12, theme.MUTED)
