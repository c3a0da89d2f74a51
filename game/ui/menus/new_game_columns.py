"""How the new-game screen looks."""

from functools import partial

from game.armies.army import Army
from game.armies.force_charts import share_of
from game.briefing.build import make_briefing
from game.files.catalogue import CatalogueEntry
from game.files.settings import MOST_POINTS
from game.files.special_rules.notes_to_rules import applicable_notes
from game.render.briefing_map import draw_briefing_map
from game.render.core import theme
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side
from game.rules.model.wording import counted, inches
from game.ui.briefing.dialog import briefing_command
from game.ui.briefing.page import paint_steps
from game.ui.kit.box import Box
from game.ui.kit.brush import LARGE, SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen
from game.ui.menus.new_game_controller import NewGameController
from game.ui.menus.new_game_form import PlayerArmy
from game.ui.menus.page import paint_side_label
from game.ui.seat_choice import paint_seat_choice

_USUAL_POINTS = {points: f"{points:,}" for points in (500, 1000, 1500, 2000)}


def _names(listings: list[CatalogueEntry]) -> dict[str, str]:
    def name(listing: CatalogueEntry) -> str:
        if listing.error:
            return f"{listing.path.name} (broken)"
        twin = any(other.name == listing.name and other is not listing for other in listings)
        return f"{listing.name} ({listing.path.name})" if twin and not listing.bundled else listing.name

    return {listing.key: name(listing) for listing in listings}


def _abouts(listings: list[CatalogueEntry]) -> dict[str, str]:
    return {
        listing.key: listing.error.faults[0].cause if listing.error else listing.about for listing in listings
    }


def paint_mission(screen: NewGameController, pen: Pen, box: Box) -> None:
    """Paint the list of missions, and the chosen one's options."""
    muster = screen.muster
    with pen.scroll(box, "mission") as column:
        browse = Box(column.right - 90, column.top, 90, 22)
        pen.button(
            browse,
            "Mission file…",
            screen.browse_missions,
            "quiet",
            key="m",
            shown="From a file…",
            size=SMALL,
        )
        pen.heading(column, "Mission")
        _paint_mission_list(screen, pen, column)
        if muster.scenario.options:
            column.cut_top(10)
            pen.heading(column, "Rulings", "Agree before you play")
        for option in muster.scenario.options:
            pen.paragraph(column, option.about or option.name, SMALL, gap=2)
            meanings = {value: meaning or value for value, meaning in option.values.items()}
            pick = partial(_choose_option, screen, option.name)
            pen.dropdown(column.cut_top(30, 6), option.name, meanings, option.chosen, pick, size=14)


def _paint_mission_list(screen: NewGameController, pen: Pen, column: Box) -> None:
    """Paint the missions' names two to a row, what the chosen one is about, and any that are broken."""
    sound = [listing for listing in screen.offer.missions if not listing.error]
    for first in range(0, len(sound), 2):
        for listing, cell in zip(sound[first : first + 2], column.cut_top(30, 4).columns(2, 4), strict=False):
            choose, chosen = partial(screen.choose_mission, listing.key), listing.key == screen.muster.mission
            pen.item(
                cell, listing.name, choose, chosen, tip="" if chosen else listing.about, ground=theme.PANEL
            )
            inside = cell.inset(8, 0)
            pen.text(
                inside,
                listing.name,
                14 if pen.width(listing.name, 14, True) <= inside.width else 13,
                bold=True,
            )
    column.cut_top(4)
    pen.paragraph(column, screen.muster.scenario.about, SMALL, theme.TEXT, gap=4, most=4)
    for warning in screen.muster.mission_warnings:
        pen.paragraph(column, f"Warning: {warning}", SMALL, theme.WARNING, gap=4, most=4)
    for listing in screen.offer.missions:
        if listing.error:
            fault = listing.error.faults[0]
            words = f"{f'Line {fault.line}: ' * bool(fault.line)}{fault.cause}"
            card = column.cut_top(40 + pen.height(words, column.width - 24, SMALL, most=4), 6)
            choose = partial(screen.choose_mission, listing.key)
            inside = pen.item(card, listing.name, choose, False, ground=theme.PANEL).inset(0, 3)
            pen.text(inside.cut_top(24), listing.name, 16, theme.FAINT, bold=True)
            pen.paragraph(inside, words, SMALL, theme.BAD, most=4)


def _choose_option(screen: NewGameController, name: str, value: str) -> None:
    screen.attempt(partial(screen.muster.choose_option, name, value))


def paint_armies(screen: NewGameController, pen: Pen, box: Box) -> None:
    """Paint the points limit, and each side's army with its faults."""
    muster = screen.muster
    pen.heading(box, "Points and armies")
    row = box.cut_top(ROW, 10)
    swap = Command("Swap sides", muster.swap, "x", "The attacker’s army defends, and the defender’s attacks")
    pen.command(row.cut_right(130, 10), swap, "outline", icon="swap", size=14)
    pen.stepper(row.cut_right(140, 10), "Points", muster.points, muster.choose_points, 50, MOST_POINTS, 50)
    pen.outline(row, theme.RAISED)
    pen.segments(row.inset(1), _USUAL_POINTS, muster.points, muster.choose_points)
    colours = theme.side_colours(muster.armies)
    for side, card in zip(Side, box.columns(2, 12), strict=True):
        _army(screen, pen, pen.card(card, theme.PANEL, 14), side, colours[side])


def _army(screen: NewGameController, pen: Pen, box: Box, side: Side, colour: theme.Colour) -> None:
    muster = screen.muster
    army, pick, faults = muster.armies[side], muster.picks[side], muster.faults[side]
    head = box.cut_top(26, 8)
    edit = partial(screen.edit_army, side)
    tip = "See its units, or change them"
    pen.button(
        head.cut_right(70), f"Edit {side}", edit, "outline", key=side[0], tip=tip, shown="Edit", size=14
    )
    paint_side_label(pen, head, side, side.upper(), colour)
    paint_seat_choice(pen, box, muster.seats, side, partial(setattr, muster, "seats"))
    extra = [
        Command("From a file or roster…", partial(screen.browse_armies, side), group="Other"),
        Command("New army…", partial(screen.edit_army, side, new=True), group="Other"),
    ]
    listings, key = screen.offer.armies, str(pick.path) if isinstance(pick, PlayerArmy) else pick
    choose = partial(screen.choose_army, side)
    pen.dropdown(
        box.cut_top(38, 10), side.label, _names(listings), key, choose,
        tips=_abouts(listings), extra=extra, shown=army.name,
    )  # fmt: skip
    allowed = share_of(muster.points, muster.scenario.forces[side].share)
    over = army.points > allowed
    row = box.cut_top(20, 5)
    row.cut_right(pen.text(row, counted(army.size, "model"), SMALL, theme.MUTED, align="right"))
    pen.text(row, f"{army.points:,g} of {allowed:,} points", 14, theme.BAD if over else theme.TEXT, bold=True)
    pen.progress(box.cut_top(6, 12), army.points / max(1, allowed), theme.BAD if over else colour)
    if side in muster.warnings:
        pen.paragraph(box, muster.warnings[side], SMALL, theme.WARNING, most=6)
    if isinstance(pick, PlayerArmy) and (noted := applicable_notes(army)):
        words = f"The referee could apply {len(noted)} of its notes as rules. Press Edit to have it do so."
        pen.paragraph(box, words, SMALL, theme.WARNING, most=4)
    if faults:
        height = sum(pen.height(fault, box.width - 38, 14) + 6 for fault in faults)
        with pen.scroll(box.cut_top(min(height, box.height * 2 // 3)), f"{side} faults") as column:
            pen.notes(column, faults)
        pen.rule(box, 6)
    _units(pen, box, army, side)


def _units(pen: Pen, box: Box, army: Army, side: Side) -> None:
    for (entry, squad), row in pen.rows(box, f"{side} units", army.in_order(), 24):
        pen.text(row.cut_right(38), f"{entry.points:g}", SMALL, theme.MUTED, align="right")
        row.cut_left(0 if squad is None else 14)
        row.cut_left(pen.text(row, entry.name, 14, theme.TEXT if squad is None else theme.MUTED), 7)
        models = counted(entry.size, "model")
        if entry.size > 1 and pen.width(models, 12) <= row.width:
            pen.text(row, models, 12, theme.FAINT)


def paint_table(screen: NewGameController, pen: Pen, box: Box) -> None:
    """Paint the chosen table, and how the mission goes on it."""
    muster, listings = screen.muster, screen.offer.tables
    ground = muster.matchup.table if muster.matchup else None
    pen.heading(box, "Table", f"{inches(ground.width)} × {inches(ground.depth)}" if ground else "")
    row = box.cut_top(ROW, 10)
    tip = "Move and add terrain"
    pen.button(
        row.cut_right(70, 8),
        "Edit table",
        screen.edit_table,
        "outline",
        key="t",
        tip=tip,
        shown="Edit",
        size=14,
    )
    extra = [
        Command("From a file…", screen.browse_tables, group="Other"),
        Command("New table…", partial(screen.edit_table, new=True), group="Other"),
    ]
    names, tips = _names(listings), _abouts(listings)
    pen.dropdown(row, "Table", names, muster.table_key, screen.choose_table, tips=tips, extra=extra)
    if muster.matchup is None:
        with pen.scroll(box, "errors") as column:
            pen.notes(column, muster.errors)
    else:
        _paint_preview(screen, pen, box, muster.matchup)


def _paint_preview(screen: NewGameController, pen: Pen, box: Box, matchup: Matchup) -> None:
    """Paint the deployment on the chosen table, and the heart of the briefing."""
    briefing, read = make_briefing(matchup), briefing_command(screen.window, matchup)
    place, colours = box.cut_top(box.width * 2 // 3, 6), theme.side_colours(matchup.armies)
    size = pen.px(place).size
    pen.image(place, draw_briefing_map(briefing.map, size, colours, pen.scale, theme.BACKGROUND, False))
    if matchup.table.about:
        pen.paragraph(box, matchup.table.about, SMALL, most=2)
    pen.command(box.cut_top(ROW, 8), read, "outline", icon="info", shown="Read the mission briefing", size=14)
    pen.heading(box, f"How {briefing.name} goes")
    with pen.scroll(box, "table") as column:
        pen.paragraph(column, briefing.victory.rule, SMALL, theme.TEXT)
        paint_steps(pen, column, briefing.set_up)


def paint_start_bar(screen: NewGameController, pen: Pen, box: Box) -> None:
    """Paint whether the armies are legal, and the button that starts the game."""
    muster = screen.muster
    count = sum(map(len, muster.faults.values()))
    off = muster.errors[0] if muster.errors else ""
    label, colour = ("Play anyway", theme.WARNING) if count else ("Start", theme.ACCENT)
    pen.button(
        box.cut_right(220, 20), label, screen.start, "main", key="enter", off=off, colour=colour, size=LARGE
    )
    if off:
        icon, ink, words = "warning", theme.BAD, off
    elif count:
        icon, ink, words = (
            "warning",
            theme.WARNING,
            f"{counted(count, 'fault')} in the armies. If you play anyway, the log will say so.",
        )
    elif muster.warnings:
        icon, ink = "warning", theme.WARNING
        side, *others = muster.warnings
        words = f"{'Both armies are' if others else f'The {side}’s army is'} well under the limit."
    else:
        icon, ink = "tick", theme.GOOD
        words = f"Both armies are legal for {muster.scenario.name} at {muster.points:,} points"
    pen.icon(box.cut_left(20, 10), icon, ink, 18)
    pen.text(box, words)
