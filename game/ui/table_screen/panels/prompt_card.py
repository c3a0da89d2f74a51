"""The card that says who acts and what to do, and has the one main button."""

from collections.abc import Sequence

from game.play.seats import seat_label
from game.render.core import icons, theme
from game.render.core.theme import Colour
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL, TALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen.coach import Note
from game.ui.table_screen.coach_overlays import ADVICE
from game.ui.table_screen.panels.rule_prompts import paint_rule_prompts
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool

_PAD = 11
_BATTLE_LINES = 3
_WAITING = "The dice are rolling", "What comes next will show when they have landed."
_BUTTON_TEXT, _BUTTON_PAD, _BUTTON_GAP = 12, 10, 4
_MOST_BUTTONS = 16


def _size(pen: Pen, words: str, room: int, usual: int) -> int:
    """Return the size of type for some words, which is a little smaller if that saves cutting them."""
    return next(
        (size for size in range(usual, usual - 3, -1) if pen.width(words, size, True) <= room), usual - 3
    )


def paint_card(pen: Pen, box: Box, session: Session, tool: Tool, height: int) -> int:
    """Paint the card on a ground `height` high, and return the height that it turned out to need."""
    pen.fill(Box(box.x, box.y, box.width, height), theme.CARD, 12)
    inside = Box(box.x + _PAD, box.y + _PAD - 3, box.width - 2 * _PAD, TALL)
    if tool.waits_for_dice:
        _paint_waiting(pen, inside, session, tool)
        return max(height, inside.y - box.y + _PAD)
    colour = session.colours[tool.side] if tool.side else theme.ACCENT
    _paint_who(pen, inside, session, tool.side)
    pen.text(inside.cut_top(24, 1), tool.title, _size(pen, tool.title, inside.width, 18), bold=True)
    # The words get a steady height, so that the buttons stay put from one unit to the next.
    words = tool.instructions()
    needed = (len(pen.lines(each, inside.width, SMALL, most=5)) for each in (tool.text, words))
    lines = max(_BATTLE_LINES if tool.view.turn else 0, *needed)
    pen.paragraph(inside.cut_top(lines * round(SMALL * 1.4), 3), words, SMALL, most=max(1, lines))
    if headline := tool.headline():
        row, (words, figure) = inside.cut_top(20, 4), headline
        row.cut_right(pen.text(row, figure, SMALL, theme.WARNING, align="right"), 6)
        pen.text(row, words, _size(pen, words, row.width, 14), bold=True)
    tool.paint_controls(pen, inside)
    if main := tool.main():
        pen.command(
            inside.cut_top(32, 5), main, "main", shown=f"{main.label}   (Space)", colour=colour, size=14
        )
    _paint_buttons(pen, inside, tool.others()[:_MOST_BUTTONS], colour)
    paint_rule_prompts(pen, inside, tool.special_rules)
    if session.pilot and (session.looking_back or not session.piloted):
        _paint_paused_pilot(pen, inside, session)
    if (note := session.coach.note()) and not (session.looking_back or session.piloted):
        _paint_note(pen, inside, session, note)
    return inside.y - box.y + _PAD - 6


def _paint_note(pen: Pen, box: Box, session: Session, note: Note) -> None:
    """Paint the coach's reason below the buttons, which therefore stay put."""
    unit = session.view.units.get(note.advice.unit or "") if note.advice else None
    reason, room = note.advice.reason if note.advice else "", box.width - 10
    place = box.cut_top(20 + (pen.height(reason, room, SMALL, most=4) if reason else 0), 6)
    place.cut_top(2)
    colour = ADVICE if session.coach.hint else theme.MUTED
    pen.fill(place.cut_left(3, 7), colour, 1)
    row = place.cut_top(18)
    heading = pen.text(row, note.heading.upper(), 11, colour, True, "right" if unit else "left")
    if unit:
        row.cut_right(heading, 8)
        pen.text(row, unit.name, SMALL, bold=True)
    pen.paragraph(place, reason, SMALL, theme.TEXT, most=4)


def _paint_who(pen: Pen, box: Box, session: Session, side: Side | None) -> None:
    row = box.cut_top(18, 1)
    if side is None:
        pen.text(row, "BOTH PLAYERS", 12, theme.MUTED, bold=True)
        return
    colour = session.colours[side]
    pen.image(row.cut_left(12, 6), icons.side_mark(side, pen.dots(12), colour))
    who = f"{side} · {seat_label(session.seats, side)}" if session.seats else side
    row.cut_left(pen.text(row, who.upper(), 12, colour, bold=True), 8)
    pen.text(row, session.view.armies[side].name, 12, theme.FAINT, align="right")


def _paint_waiting(pen: Pen, box: Box, session: Session, tool: Tool) -> None:
    title, words = _WAITING
    _paint_who(pen, box, session, None)
    pen.text(box.cut_top(24, 1), title, 18, bold=True)
    pen.paragraph(box, words, SMALL)
    skip = tool.show_result_command()
    pen.command(box.cut_top(26), skip, "outline", shown=f"{skip.label}   (Space)", size=SMALL)
    if session.coach.said and (note := session.coach.note()):
        box.cut_top(6)
        _paint_note(pen, box, session, note)


def _paint_buttons(pen: Pen, box: Box, commands: Sequence[Command], colour: Colour) -> None:
    """Paint the smaller buttons, as many to a row as fit."""
    rows: list[list[tuple[Command, int]]] = []
    for command in commands:
        width = min(box.width, pen.width(command.label, _BUTTON_TEXT) + _BUTTON_PAD)
        if not rows or sum(taken + _BUTTON_GAP for _, taken in rows[-1]) + width > box.width:
            rows.append([])
        rows[-1].append((command, width))
    for row in rows:
        strip = box.cut_top(25, _BUTTON_GAP)
        spare = (strip.width + _BUTTON_GAP - sum(width + _BUTTON_GAP for _, width in row)) // len(row)
        for command, width in row:
            cell = strip.cut_left(width + spare, _BUTTON_GAP)
            pen.command(cell, command, "outline", colour=colour, size=_BUTTON_TEXT)


def _paint_paused_pilot(pen: Pen, box: Box, session: Session) -> None:
    """Say that a pilot will take over again, and offer to stop it."""
    row = box.cut_top(25, _BUTTON_GAP)
    tip = "Keep the game in your own hands"
    pen.button(row.cut_right(56, 6), "Cancel", session.stop, tip=tip, size=_BUTTON_TEXT)
    pen.text(row, f"{session.pilot_title} resumes after this", _BUTTON_TEXT, theme.WARNING, bold=True)
