"""What the report and the club sheet share: a page that needs no other file and runs no script."""

import base64
import io

from pygame import Surface

from game.export.framing import army_and_player, to_pillow_image
from game.export.markup import Content, Html, tag
from game.rules.model.sides import Side
from game.rules.model.view import View

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page_bytes(view: View, style: str, *body: Content) -> bytes:
    """Returns a whole HTML file about a game. `style` must hold nothing that a player typed."""
    armies = " against ".join(army_and_player(view, side) for side in Side)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{view.scenario.name}: {armies}"),
        tag("style", Html(style)),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', body), lang='en-GB')}".encode()


def picture_html(surface: Surface, description: str, line_drawing: bool = False) -> Html:
    """Returns an image that holds its own data. JPEG would blur a `line_drawing`."""
    file, image = io.BytesIO(), to_pillow_image(surface)
    if line_drawing:
        image.convert("L").save(file, "PNG")
    else:
        image.save(file, "JPEG", quality=84, subsampling=0)
    data = base64.b64encode(file.getvalue()).decode()
    source = Html(f"data:image/{'png' if line_drawing else 'jpeg'};base64,{data}")
    return tag("img", src=source, alt=description, width=str(surface.width), height=str(surface.height))
