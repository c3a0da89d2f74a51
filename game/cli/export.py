"""The `export` command."""

import os
from argparse import Namespace

from game.cli.console import ProgressBar, UsageError
from game.cli.load_game import moment_of, saved_game
from game.cli.out_file import refuse_to_replace, write_out
from game.export.kinds import read_sections

_ENDINGS = (".png", ".gif", ".html")
_FLAG_ENDINGS = {"highlights": ".gif", "sheet": ".html", "sections": ".html"}


def export(call: Namespace) -> None:
    """Writes a saved game as a picture, an animation or a report, by the ending of `--out`."""
    if call.out.suffix.lower() not in _ENDINGS:
        raise UsageError(f"--out {call.out}: the name must end in .png, .gif or .html")
    for flag, ending in _FLAG_ENDINGS.items():
        if getattr(call, flag) not in (None, False) and call.out.suffix.lower() != ending:
            raise UsageError(f"--{flag} needs an --out whose name ends in {ending}, not {call.out}")
    try:
        sections = None if call.sections is None else read_sections(call.sections)
    except ValueError as error:
        raise UsageError(f"--sections: {error}") from None
    refuse_to_replace(call.out, [call.subject], "the game being exported")
    game = saved_game(call)
    views = game.views(call.side, moment_of(call, game))
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.export.write import export as write

    def write_with_progress() -> None:
        with ProgressBar("Exporting") as progress:
            write(
                views,
                call.out,
                width=call.width,
                setup_only=call.setup_only,
                progress=progress,
                highlights=call.highlights,
                sheet=call.sheet,
                sections=sections,
            )

    write_out(call.out, write_with_progress)
