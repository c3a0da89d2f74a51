"""A table being edited. Each change gives a new TableDraft, or raises ValueError if it spoils an outline."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.render.table.terrain import painting_level
from game.table.polygons import Outline, Point, along, contains, heading, nearest_on_outline
from game.table.ribbons import NARROWEST
from game.table.terrain import Table, TerrainPiece
from game.ui.editors.table.frames import PieceFrame, angle_of, fitted_to_frame, with_outline, with_points


class TableDraft(Struct, frozen=True):
    """This draft holds a table that is being edited, with the angle of each piece and which one is chosen."""

    table: Table
    turns: tuple[float, ...]
    """The angle of each piece's frame."""
    chosen: int | None = None

    @classmethod
    def of(cls, table: Table) -> "TableDraft":
        """Return a draft of a table, with no piece chosen."""
        return cls(table, tuple(angle_of(piece.outline) for piece in table.terrain))

    @property
    def piece(self) -> TerrainPiece:
        """Return the chosen piece."""
        assert self.chosen is not None
        return self.table.terrain[self.chosen]

    @property
    def frame(self) -> PieceFrame:
        """Return the chosen piece's frame."""
        assert self.chosen is not None
        return self.frame_at(self.chosen)

    def frame_at(self, number: int) -> PieceFrame:
        """Return the frame of the piece of this number."""
        return PieceFrame.of(self.table.terrain[number].outline, self.turns[number])

    def at(self, number: int | None) -> "TableDraft":
        """Return the draft with this piece chosen, or with none."""
        return replace(self, chosen=number)

    def piece_at(self, point: Point, slack: float) -> int | None:
        """Return the number of the piece drawn on top at a point, or None for bare ground.

        A miss by no more than `slack` counts, so that a wall can be clicked.
        """
        x, y = point
        hits = []
        for number, piece in enumerate(self.table.terrain):
            xs, ys = zip(*piece.outline, strict=True)
            if min(xs) - slack <= x <= max(xs) + slack and min(ys) - slack <= y <= max(ys) + slack:
                near = math.dist(point, nearest_on_outline(point, piece.outline)) <= slack
                if near or contains(piece.outline, point):
                    hits.append((painting_level(self.table, number), number))
        return max(hits)[1] if hits else None

    def free_spot(self, near: Point, radius: float) -> Point:
        """Return the nearest spot with this much clear ground round it, or else the clearest spot."""
        frames = [self.frame_at(number) for number in range(len(self.turns))]
        taken = []
        for piece, frame in zip(self.table.terrain, frames, strict=True):
            disc = frame.centre, max(frame.length, frame.width) / 2
            taken += _discs_along(piece) if piece.path else [disc]
        width, depth = self.table.width, self.table.depth

        def crowding(spot: Point) -> tuple[float, float]:
            room = min(
                [*spot, width - spot[0], depth - spot[1], *(math.dist(spot, at) - r for at, r in taken)]
            )
            return max(0.0, radius - room), math.dist(spot, near)

        spots = [(round(width * x / 24), round(depth * y / 16)) for x in range(1, 24) for y in range(1, 16)]
        return min([near, *spots], key=crowding)

    # The table

    def with_table(self, **changes: Any) -> "TableDraft":
        """Return the draft with these fields of the table changed."""
        return replace(self, table=replace(self.table, **changes))

    def strays(self, width: float, depth: float) -> list[int]:
        """Return the numbers of the pieces whose middles would be off a table of this size."""
        centres = [self.frame_at(number).centre for number in range(len(self.turns))]
        return [
            number
            for number, (x, y) in enumerate(centres)
            if (x >= width and width < self.table.width) or (y >= depth and depth < self.table.depth)
        ]

    def cut_to(self, width: float, depth: float) -> "TableDraft":
        """Return the draft at this size, without the pieces that it leaves off the table."""
        strays = self.strays(width, depth)
        return self.without(*strays).with_table(width=width, depth=depth)

    def fitted_to(self, width: float, depth: float) -> "TableDraft":
        """Return the draft at this size, with each piece keeping its place in proportion.

        A piece shrinks with a smaller table, and never grows. A path stretches with the table.
        """
        across, up = width / self.table.width, depth / self.table.depth
        scale, pieces = min(1.0, across, up), []
        for number, piece in enumerate(self.table.terrain):
            if piece.path:
                with suppress(ValueError):
                    widen = max(scale, NARROWEST / piece.width)
                    pieces.append(piece.mapped(lambda point: (point[0] * across, point[1] * up), widen))
                    continue
            old = self.frame_at(number)
            new = replace(old, centre=(min(width, old.centre[0] * across), min(depth, old.centre[1] * up)))
            piece = fitted_to_frame(piece, old, new)
            with suppress(ValueError):  # What is too fine to shrink keeps its size.
                piece = fitted_to_frame(piece, new, new.sized(old.length * scale, old.width * scale))
            pieces.append(piece)
        return self.with_table(width=width, depth=depth, terrain=tuple(pieces))

    # Pieces

    def adding(self, piece: TerrainPiece, centre: Point, turn: float = 0.0) -> "TableDraft":
        """Return the draft with a new piece at `centre`, and chosen."""
        table = replace(self.table, terrain=(*self.table.terrain, piece))
        return TableDraft(table, (*self.turns, turn), len(self.turns)).with_frame(centre=centre)

    def without(self, *numbers: int | None) -> "TableDraft":
        """Return the draft with the pieces of these numbers deleted."""
        kept = [number for number in range(len(self.turns)) if number not in numbers]
        table = replace(self.table, terrain=tuple(self.table.terrain[number] for number in kept))
        return TableDraft(table, tuple(self.turns[number] for number in kept))

    def with_piece(self, **changes: Any) -> "TableDraft":
        """Return the draft with these fields of the chosen piece changed."""
        return self._putting(replace(self.piece, **changes), self.frame.turn)

    def with_frame(self, **changes: Any) -> "TableDraft":
        """Return the draft with these fields of the chosen piece's frame changed."""
        return self.framed(replace(self.frame, **changes))

    def framed(self, frame: PieceFrame) -> "TableDraft":
        """Return the draft with the chosen piece fitted to a frame.

        The piece's middle stays on the table, so that it can always be taken hold of again.
        """
        x, y = frame.centre
        centre = max(0.0, min(self.table.width, x)), max(0.0, min(self.table.depth, y))
        frame = replace(frame, centre=centre, turn=frame.turn % 360)
        return self._putting(fitted_to_frame(self.piece, self.frame, frame), frame.turn)

    def with_outline(self, outline: Outline) -> "TableDraft":
        """Return the draft with the chosen piece given another outline."""
        return self._putting(with_outline(self.piece, outline), self.frame.turn).with_frame()

    def with_points(self, points: Sequence[Point]) -> "TableDraft":
        """Return the draft with other points for the chosen piece's path, or else for its outline."""
        return self._putting(with_points(self.piece, points), self.frame.turn).with_frame()

    def with_path_width(self, width: float) -> "TableDraft":
        """Return the draft with the chosen piece's path at another width."""
        piece = self.piece
        return self._putting(
            TerrainPiece.along(piece.kind, piece.path, width, piece.traits, piece.name), self.frame.turn
        )

    def _putting(self, piece: TerrainPiece, turn: float) -> "TableDraft":
        assert self.chosen is not None
        pieces, turns = list(self.table.terrain), list(self.turns)
        pieces[self.chosen], turns[self.chosen] = piece, turn
        return replace(self.with_table(terrain=tuple(pieces)), turns=tuple(turns))


def _discs_along(piece: TerrainPiece) -> list[tuple[Point, float]]:
    """Return the centres and radii of discs that roughly cover a path."""
    return [
        (along(a, heading(a, b), inch), piece.width / 2)
        for a, b in pairwise(piece.path)
        for inch in range(0, math.ceil(math.dist(a, b)), 3)
    ]
