"""Writes a game as whichever kind of file is asked for."""

from collections.abc import Sequence
from pathlib import Path

from game.export.animated_gif import make_gif
from game.export.framing import Progress
from game.export.png_picture import make_png
from game.export.report import make_report
from game.files.disk import write_atomically
from game.files.errors import FileError
from game.rules.model.view import View

NARROWEST = 320
WIDEST = {".png": 8000, ".gif": 1920, ".html": 4000}
"""Each file ending that can be written has a greatest width in pixels."""
_MAKERS = {".png": make_png, ".gif": make_gif, ".html": make_report}


def export(
    views: Sequence[View],
    path: str | Path,
    *,
    width: int | None = None,
    setup_only: bool = False,
    progress: Progress | None = None,
) -> None:
    """Writes a .png, .gif or .html, whole or not at all. Raises FileError.

    `views` are the moments from the start up to the one wanted, as one viewer knows them.
    `progress(done, total)` is called often, and may raise to cancel.
    """
    if not views:
        raise ValueError("there is no moment to export")
    ending = Path(path).suffix.lower()
    if ending not in _MAKERS:
        raise FileError.of(path, "an export's name must end in .png, .gif or .html")
    if width is not None and not NARROWEST <= width <= WIDEST[ending]:
        limits = f"{NARROWEST} to {WIDEST[ending]:,} pixels"
        raise FileError.of(path, f"the width of a {ending} must be {limits}, not {width:,}")
    if setup_only:
        views = views[: next((at + 1 for at, view in enumerate(views) if view.set_up), len(views))]
    write_atomically(path, _MAKERS[ending](views, width, progress or (lambda done, total: None)))
