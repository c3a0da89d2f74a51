"""The table editor's commands and menus."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from game.files.tables import MOST_PIECES
from game.table.mats import Mat
from game.table.polygons import Point
from game.table.random_terrain import PATH_WIDTHS, TerrainCrossing, TerrainDensity
from game.table.terrain import Mover, TerrainKind, TerrainMovement, TerrainSight, describe_exceptions
from game.ui.editors.table.controller import TableController
from game.ui.editors.table.draft import TableDraft
from game.ui.editors.table.panels import COVERS, KINDS, describe_traits
from game.ui.editors.table.pointer import STEP
from game.ui.kit.commands import Command

T = TypeVar("T")

_SIZES = ((36, 36), (48, 48), (60, 44), (72, 48), (96, 48), (96, 72), (144, 72))
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_PAN = 80


def all_commands(screen: TableController) -> list[Command]:
    """Return every command of the table editor. During a drag, only Back does anything."""
    plan = screen.state
    full = f"A table may have at most {MOST_PIECES} pieces" * (len(plan.turns) >= MOST_PIECES)
    adds = [
        Command(
            f"Add {kind}",
            partial(_adder(screen, kind), kind),
            str(number) if number <= 9 else f"ctrl+{number - 9}",
            f"{KINDS[kind]}: {describe_traits(screen.rules.terrain[kind])}. "
            + (
                "Click, then click along its course" if kind in PATH_WIDTHS else "Click, or drag to the table"
            ),
            full,
            "Add",
        )
        for number, kind in enumerate(TerrainKind, 1)
    ]
    every = [*screen.file_commands(), *_table(screen), *adds, *_piece(screen, full), *_view(screen)]
    if screen.hand.busy:
        # A drag is a preview of the plan as it was, so nothing else may change the plan until it ends.
        return [c if c.label == "Back" else dataclasses.replace(c, run=_nothing) for c in every]
    return every


def _adder(screen: TableController, kind: TerrainKind) -> Callable[..., None]:
    return screen.begin_path if kind in PATH_WIDTHS else screen.add


def _nothing() -> None:
    pass


def _type_in(screen: TableController, field: str) -> None:
    """Put the caret in one of the table's fields, which are all in sight once no piece is chosen."""
    screen.choose(None)
    screen.window.focus(field)


def _after(choices: Iterable[T], now: T) -> T:
    listed = list(choices)
    return listed[(listed.index(now) + 1) % len(listed)] if now in listed else listed[0]


def _table(screen: TableController) -> list[Command]:
    command, plan = partial(Command, group="Table"), screen.state
    bare = "" if plan.turns else "The table has no terrain"
    photograph = plan.table.photograph

    def sizes() -> None:
        now = plan.table.width, plan.table.depth
        items = [
            Command(
                f"{width}″ × {depth}″",
                partial(screen.resize, float(width), float(depth)),
                ticked=(width, depth) == now,
            )
            for width, depth in _SIZES
        ]
        screen.menu("Usual sizes…", items)

    def step(way: int) -> None:
        screen.choose((min(way, 0) if plan.chosen is None else plan.chosen + way) % len(plan.turns))

    return [
        command("New table", screen.new_table, "ctrl+n", "Start an empty table"),
        command("Open…", screen.offer_tables, "ctrl+o", "Start from a bundled table, or change one of yours"),
        command("Rename the table", partial(_type_in, screen, "Table name"), "shift+f2"),
        command("Type its size", partial(_type_in, screen, "Width"), "w"),
        command("Type a seed", partial(_type_in, screen, "Seed"), "shift+s"),
        command("Usual sizes…", sizes, "z"),
        command("Next mat", partial(screen.put_mat, _after(Mat, plan.table.mat)), "g"),
        command(
            "Photograph…", screen.choose_photograph, "p", "Use a photograph of your own table as the mat"
        ),
        command(
            "Corners…",
            partial(screen.mark_corners, photograph) if photograph else _nothing,
            "shift+p",
            "Mark the table's corners on the photograph again",
            off="" if photograph else "The mat is not a photograph",
        ),
        command(
            "Scatter",
            screen.scatter,
            "s",
            "Replace the terrain with a new layout that favours neither long edge",
        ),
        command("Next density", partial(screen.set_density, _after(TerrainDensity, screen.density)), "d"),
        command(
            "Next road or river",
            partial(screen.set_crossing, _after(TerrainCrossing, screen.crossing)),
            "shift+d",
        ),
        command(
            "Finish the path",
            screen.finish_path,
            "enter",
            off="" if screen.hand.drawing else "No path is being drawn",
        ),
        command(
            "Clear the table",
            lambda: screen.change(plan.without(*range(len(plan.turns)))),
            "ctrl+delete",
            off=bare,
        ),
        command("Next piece", partial(step, 1), "n", off=bare),
        command("Previous piece", partial(step, -1), "shift+n", off=bare),
    ]


def _piece(screen: TableController, full: str) -> list[Command]:
    plan, hand = screen.state, screen.hand
    off = "Choose a piece first" * (plan.chosen is None)
    command = partial(Command, group="The chosen piece", off=off)

    def held(label: str, edit: Callable[[TableDraft], TableDraft], key: str) -> Command:
        """A run of presses is one step to undo."""
        return command(label, partial(screen.attempt, edit, key), key, repeats=True)

    def by_type() -> None:
        def choices(mover: Mover) -> None:
            now = plan.piece.traits.movement_for(mover)
            put = partial(screen.put_movement_for, mover)
            screen.menu(
                "By type…",
                [
                    Command(f"{going.capitalize()} for {mover}", partial(put, going), ticked=going is now)
                    for going in TerrainMovement
                ],
            )

        screen.menu(
            "By type…",
            [
                Command(
                    f"{mover.capitalize()}: {plan.piece.traits.movement_for(mover)}", partial(choices, mover)
                )
                for mover in Mover
            ],
        )

    exceptions = [] if off else describe_exceptions(plan.piece.traits)
    twin = "A copy in the same place, as seen from the other long edge"
    return [
        command("Copy", partial(screen.attempt, _copied), "ctrl+d", "A copy beside it", off=off or full),
        command("Twin", partial(screen.attempt, _twinned), "t", twin, off=off or full),
        command("Delete", lambda: screen.change(plan.without(plan.chosen)), "delete backspace"),
        command(
            "Reshape",
            partial(setattr, hand, "reshaping", not hand.reshaping),
            "e",
            "Drag its own corners",
            ticked=hand.reshaping,
            off=off or "A path always shows its points" * bool(plan.piece.path),
        ),
        command("Rename", partial(screen.window.focus, "Piece name"), "f2"),
        command("Type its figures", partial(screen.window.focus, "Length"), "l"),
        command("Next kind", lambda: screen.put_kind(_after(TerrainKind, plan.piece.kind)), "k"),
        command(
            "Next movement",
            lambda: screen.put_traits(movement=_after(TerrainMovement, plan.piece.traits.movement)),
            "m",
        ),
        command(
            "By type…",
            by_type,
            "shift+m",
            "; ".join(exceptions).capitalize() or "How it hinders each type of unit",
        ),
        command(
            "Next cover save", lambda: screen.put_traits(cover=_after(COVERS, plan.piece.traits.cover)), "c"
        ),
        command(
            "Next sight", lambda: screen.put_traits(sight=_after(TerrainSight, plan.piece.traits.sight)), "v"
        ),
        held("Turn anticlockwise", lambda plan: plan.with_frame(turn=plan.frame.turn + 15), "r"),
        held("Turn clockwise", lambda plan: plan.with_frame(turn=plan.frame.turn - 15), "shift+r"),
        held("Larger", partial(_scaled, 1.1), "]"),
        held("Smaller", partial(_scaled, 1 / 1.1), "["),
        *(held(f"Nudge {key}", partial(_nudged, way), key) for key, way in _WAYS.items()),
    ]


def _nudged(way: Point, plan: TableDraft) -> TableDraft:
    x, y = plan.frame.centre
    return plan.with_frame(centre=(x + way[0] * STEP, y + way[1] * STEP))


def _scaled(factor: float, plan: TableDraft) -> TableDraft:
    return plan.framed(plan.frame.sized(plan.frame.length * factor, plan.frame.width * factor))


def _copied(plan: TableDraft) -> TableDraft:
    frame = plan.frame
    return plan.adding(
        plan.piece, plan.free_spot(frame.centre, max(frame.length, frame.width) / 2), frame.turn
    )


def _twinned(plan: TableDraft) -> TableDraft:
    (x, y), turn = plan.frame.centre, plan.frame.turn
    return plan.adding(plan.piece, (plan.table.width - x, plan.table.depth - y), turn).with_frame(
        turn=turn + 180
    )


def _view(screen: TableController) -> list[Command]:
    command = partial(Command, group="View", repeats=True)

    def zoom(factor: float) -> None:
        screen.camera = screen.camera.zoomed(factor)

    def pan(way: Point) -> None:
        screen.camera = screen.camera.panned(-way[0] * _PAN, way[1] * _PAN)

    return [
        command("Zoom in", partial(zoom, 1.4), "+ ="),
        command("Zoom out", partial(zoom, 1 / 1.4), "-"),
        command("Show the whole table", partial(zoom, 0), "0"),
        *(command(f"Pan {key}", partial(pan, way), f"shift+{key}") for key, way in _WAYS.items()),
    ]


def context_menu(screen: TableController, point: Point) -> list[Command]:
    """Return the right-click menu for the chosen piece, or else for bare ground at this point."""
    screen.take_stock()
    known = screen.actions
    if screen.state.chosen is not None:
        return [known[label] for label in ("Copy", "Twin", "Reshape", "Rename", "Delete")]
    adds = [
        dataclasses.replace(known[f"Add {kind}"], run=partial(_adder(screen, kind), kind, point), tip="")
        for kind in TerrainKind
    ]
    return [*adds, known["Scatter"], known["Clear the table"]]
