"""A GIF written a frame at a time, with one palette, storing only the pixels that change.

Pillow's own writer keeps every frame in memory, which a whole game has too many for.
"""

from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255
"""The palette's transparent place."""
_COMMON_COLOURS = 150


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """The common colours, and then the widest spread of the rest: models are small, but matter most."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (0, place * height))
    sheet = sheet.resize((width // 2, sheet.height // 2), Image.Resampling.NEAREST)
    shares = (
        (_COMMON_COLOURS, Image.Quantize.MEDIANCUT),
        (_UNCHANGED - _COMMON_COLOURS, Image.Quantize.MAXCOVERAGE),
    )
    colours = [
        part
        for count, method in shares
        for part in (sheet.quantize(count, method).getpalette() or [])[: 3 * count]
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette


class GifWriter:
    """A GifWriter builds a GIF from the parts of each frame that have changed."""

    def __init__(self, samples: Sequence[Image.Image]) -> None:
        """`samples` are frames, all of one size, to choose the colours from."""
        self._palette = _palette(samples)
        colours = bytes(self._palette.getpalette() or []).ljust(768, b"\0")
        first = Image.new("P", samples[0].size)
        first.putpalette(colours)
        self._parts, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
        # These hold places in the palette, as levels of grey, which Pillow can compare.
        self._shown = Image.new("L", first.size, _UNCHANGED)
        self._pending: tuple[Image.Image, tuple[int, int]] | None = None
        self._milliseconds = 0

    def paste(self, part: Image.Image, at: tuple[int, int]) -> None:
        """Begins a new frame, unless this part of the picture is as it was."""
        places = Image.frombytes(
            "L", part.size, part.quantize(palette=self._palette, dither=Image.Dither.NONE).tobytes()
        )
        x, y = at
        difference = ImageChops.difference(places, self._shown.crop((x, y, x + part.width, y + part.height)))
        if not (box := difference.getbbox()):
            return
        self._flush()
        self._shown.paste(places, at)
        places.paste(_UNCHANGED, mask=difference.point([255] + [0] * 255))
        self._pending = places.crop(box), (x + box[0], y + box[1])

    def wait(self, milliseconds: int) -> None:
        """Keeps the latest frame on show for longer."""
        self._milliseconds += milliseconds

    def finish(self) -> bytes:
        """Returns the bytes of the whole file."""
        self._flush()
        return b"".join([*self._parts, b";"])

    def _flush(self) -> None:
        if self._pending:
            # Browsers slow down a frame that is shorter than 20 ms.
            duration = min(60_000, max(20, self._milliseconds))
            self._parts += GifImagePlugin.getdata(
                *self._pending, duration=duration, transparency=_UNCHANGED, disposal=1
            )
        self._milliseconds = 0
