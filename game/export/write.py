"""Writes a game as whichever kind of file is asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from game.export.animated_gif import make_gif
from game.export.chapters import set_up_of
from game.export.club_sheet import make_club_sheet
from game.export.framing import Progress
from game.export.highlights import make_highlights
from game.export.kinds import read_sections
from game.export.png_picture import make_png
from game.export.report import make_report
from game.files.disk import write_atomically
from game.files.errors import FileError
from game.rules.model.view import View

NARROWEST = 320
WIDEST = {".png": 8000, ".gif": 1920, ".html": 4000}
"""Each file ending that can be written has a greatest width in pixels."""
_Maker = Callable[[Sequence[View], int | None, Progress], bytes]
_MAKERS: dict[str, _Maker] = {".png": make_png, ".gif": make_gif, ".html": make_report}


def export(
    views: Sequence[View],
    path: str | Path,
    *,
    width: int | None = None,
    setup_only: bool = False,
    progress: Progress | None = None,
    highlights: bool = False,
    sheet: bool = False,
    sections: Iterable[str] | None = None,
) -> None:
    """Writes a .png, .gif or .html, whole or not at all. Raises FileError.

    `views` are the moments from the start up to the one wanted, as one viewer knows them.
    `progress(done, total)` is called often, and may raise to cancel.
    A .gif may be only the `highlights`. An .html may be the one-page club `sheet`, or some `sections` of the
    report.
    """
    if not views:
        raise ValueError("there is no moment to export")
    ending = Path(path).suffix.lower()
    if ending not in _MAKERS:
        raise FileError.of(path, "an export's name must end in .png, .gif or .html")
    if width is not None and not NARROWEST <= width <= WIDEST[ending]:
        limits = f"{NARROWEST} to {WIDEST[ending]:,} pixels"
        raise FileError.of(path, f"the width of a {ending} must be {limits}, not {width:,}")
    try:
        make = _maker(ending, highlights, sheet, sections)
    except ValueError as error:
        raise FileError.of(path, str(error)) from None
    views = set_up_of(views) if setup_only else views
    write_atomically(path, make(views, width, progress or (lambda done, total: None)))


def _maker(ending: str, highlights: bool, sheet: bool, sections: Iterable[str] | None) -> _Maker:
    if highlights and ending != ".gif":
        raise ValueError("the highlights are an animation, so the name must end in .gif")
    if (sheet or sections is not None) and ending != ".html":
        raise ValueError(
            f"the {'club sheet' if sheet else 'report'} is a page, so the name must end in .html"
        )
    if sections is None:
        return make_highlights if highlights else make_club_sheet if sheet else _MAKERS[ending]
    if sheet:
        raise ValueError("the club sheet has no sections to choose from")
    return partial(make_report, sections=read_sections(sections))
