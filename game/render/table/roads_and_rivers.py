"""What rivers, marsh, roads and bridges look like.

Where one of them meets the bare ground its paint is translucent, so that it suits ground of any colour.
"""

from game.render.core.line_art import Drawing, Paint
from game.render.core.theme import darker, lighter, mix
from game.render.table.piece_ground import SHADOW, PieceGround, offset_points
from game.table.polygons import Point, along
from game.table.ribbons import beside


def _ragged_edges(art: Drawing, plot: PieceGround, paint: Paint, size: float) -> None:
    """Lumps along both sides hide how straight they are."""
    for side in (-1, 1):
        for at, _ in plot.stations(size * 1.3, side * plot.width / 2):
            if plot.is_by_edge(at):
                art.polygon(paint, plot.lump(at, size * plot.random.uniform(0.5, 1), 7))


def _streak(plot: PieceGround, at: Point, way: Point, reach: float, length: float) -> list[Point]:
    """Returns a short, slightly bent line along the piece, up to `reach` to either side of a point."""
    across = way[1], -way[0]
    centre, half = (
        along(at, across, plot.random.uniform(-reach, reach)),
        length * plot.random.uniform(0.25, 0.6),
    )
    return [
        along(centre, way, -half),
        along(centre, across, plot.random.uniform(-0.05, 0.05)),
        along(centre, way, half),
    ]


def banks(art: Drawing, plot: PieceGround) -> None:
    art.grown((*plot.palette.stain, 46), plot.outline, 0.42)
    _ragged_edges(art, plot, (*plot.palette.stain, 46), 0.65)
    art.coat()
    art.grown(plot.palette.bank, plot.outline, 0.16)
    _ragged_edges(art, plot, plot.palette.bank, 0.38)
    for side in (-1, 1):
        for at, way in plot.stations(0.7, side * (plot.width / 2 + 0.2)):
            if plot.random.random() < 0.45 and plot.is_by_edge(at):
                spot = _streak(plot, at, way, 0.1, 0.6)[0]
                art.polygon(
                    plot.shade(plot.palette.rock_top, 0.25),
                    plot.lump(spot, plot.random.uniform(0.06, 0.16), 6),
                )


def shallows(art: Drawing, plot: PieceGround) -> None:
    art.polygon(plot.palette.shallows, plot.outline)
    _ragged_edges(art, plot, plot.palette.shallows, 0.14)


def current(art: Drawing, plot: PieceGround) -> None:
    # Translucent steps deepen the middle, and leave no seam where a stream joins.
    for share in (0.84, 0.66, 0.42):
        art.coat(plot.outline)
        art.line((*plot.palette.deep_water, 96), plot.spine, plot.width * share)
    art.coat(plot.outline)
    for at, way in plot.stations(1.3 / plot.width):
        paint = plot.random.choice(((196, 222, 228, 70), (170, 204, 216, 44), (20, 48, 72, 50)))
        art.line(paint, _streak(plot, at, way, plot.width * 0.42, 0.9), 0.05)


def marsh(art: Drawing, plot: PieceGround) -> None:
    art.grown((*plot.palette.stain, 60), plot.outline, 0.22)
    art.coat()
    art.polygon((*plot.palette.mire, 225), plot.outline)
    spacing = plot.spacing(1.3)
    pools = [
        (plot.lump(at, min(depth * 0.8, spacing * plot.random.uniform(0.35, 0.75)), 9), at)
        for at, depth in plot.scatter(spacing, 0.3) or [plot.heart()]
        if plot.random.random() < 0.8
    ]
    art.coat(plot.outline)
    for paint, by in ((darker(plot.palette.mire), 0.16), (plot.palette.pool, 0.07)):
        for pool, _ in pools:
            art.grown(paint, pool, by)
    for _, at in pools:
        art.bar(lighter(plot.palette.pool, 0.26), along(at, (1, 0), -0.2), along(at, (1, 0), 0.14), 0.04)
        art.disc(plot.palette.bush, plot.lump(at, 0.3, 3)[0], 0.08)
    art.coat()
    for at, _ in plot.scatter(plot.spacing(0.95)):
        if plot.random.random() < 0.7:
            art.disc((*plot.palette.stain, 110), at, 0.15)
            for tip in plot.lump((at[0] - 0.04, at[1] + 0.06), plot.random.uniform(0.2, 0.36), 8):
                art.bar(plot.shade(plot.palette.reed, 0.25), at, tip, 0.035)


def verges(art: Drawing, plot: PieceGround) -> None:
    art.grown((*plot.palette.road, 70), plot.outline, 0.14)
    _ragged_edges(art, plot, (*plot.palette.road, 70), 0.36)
    art.coat()
    art.grown(darker(plot.palette.road, 0.24), plot.outline, 0.05)


def roadway(art: Drawing, plot: PieceGround) -> None:
    art.polygon(plot.palette.road, plot.outline)
    _ragged_edges(art, plot, plot.palette.road, 0.11)


def ruts(art: Drawing, plot: PieceGround) -> None:
    art.coat(plot.outline)
    for side in (-1, 1):
        art.line(
            (*darker(plot.palette.road, 0.55), 34),
            beside(plot.spine, side * plot.width * 0.22),
            plot.width * 0.14,
        )
    art.coat(plot.outline)
    for at, way in plot.stations(0.9 / plot.width):
        paint = plot.random.choice(
            ((*darker(plot.palette.road, 0.6), 36), (*lighter(plot.palette.road, 0.6), 34))
        )
        art.line(paint, _streak(plot, at, way, plot.width * 0.42, 1.2), 0.05)
        pebble = _streak(plot, at, way, plot.width * 0.48, 1.0)[0]
        art.disc((*plot.shade(lighter(plot.palette.road), 0.4), 170), pebble, plot.random.uniform(0.02, 0.06))


def bridge(art: Drawing, plot: PieceGround) -> None:
    """A cobbled deck between two parapets. The road's dirt spills on to both ends."""
    cobble, wall = darker(plot.palette.stone, 0.2), min(0.42, plot.width / 6)
    parapets = [beside(plot.spine, side * (plot.width - wall) / 2) for side in (-1, 1)]
    parapets = [parapet for parapet in parapets if all(plot.depth(point) > -0.5 for point in parapet)]
    for parapet in parapets:
        art.line(SHADOW, offset_points(parapet, 0.26, -0.3), wall + 0.25)
    art.coat(plot.outline)
    art.polygon(darker(cobble, 0.22), plot.outline)
    size = plot.spacing(0.45)
    rows = list(plot.stations(size))
    dirt = [max(0.0, 1 - min(n, len(rows) - 1 - n) / max(1.0, len(rows) * 0.28)) for n in range(len(rows))]
    for (at, way), worn in zip(rows, dirt, strict=True):
        art.bar(
            mix(darker(cobble, 0.22), plot.palette.road, worn),
            along(at, way, -size),
            along(at, way, size),
            plot.width * 1.5,
        )
    for row, (at, way) in enumerate(rows):
        across, count = (way[1], -way[0]), round(plot.width / size / 3) + 1
        for n in range(-count, count + 1):
            start = along(at, across, (n + row % 2 / 2) * size * 1.5)
            colour = mix(plot.shade(cobble, 0.1), plot.palette.road, dirt[row])
            art.bar(colour, start, along(start, across, size * 1.36), size * 0.84)
    ruts(art, plot)
    art.coat()
    for parapet in parapets:
        art.line(SHADOW, offset_points(parapet, 0.08, -0.1), wall + 0.08)
    art.coat()
    for parapet in parapets:
        art.line(darker(plot.palette.stone, 0.5), parapet, wall + 0.06)
        art.dashes(plot.palette.stone, parapet, wall - 0.04, 0.62, 0.05)
        for end in (parapet[0], parapet[-1]):
            art.polygon(darker(plot.palette.stone, 0.5), plot.slab(end, wall * 1.8, wall * 1.8))
            art.polygon(lighter(plot.palette.stone, 0.14), plot.slab(end, wall * 1.5, wall * 1.5))
