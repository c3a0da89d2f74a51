"""HTML that is built from parts, so that anything a player typed can only ever be text."""

import html
from collections.abc import Iterable, Sequence

from game.render.core.text import LONGEST_TEXT, clean


class Html(str):
    """Html is a string that is already markup. Any other string is escaped wherever it is put."""


Content = str | Iterable["Content"]


def join_html(content: Content) -> Html:
    """Returns nested content as one piece of markup, with every plain string escaped."""
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return Html(html.escape(clean(content, LONGEST_TEXT)))
    return Html("".join(map(join_html, content)))


def tag(name: str, *content: Content, **attributes: str) -> Html:
    """Returns an element with its content and attributes escaped. `name` may carry classes, as `p.note`."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    opening = name + "".join(f' {key}="{join_html(value)}"' for key, value in attributes.items())
    if name in ("img", "meta", "br"):
        return Html(f"<{opening}>")
    return Html(
        f"<{opening}>{join_html(content)}</{name}>" + "\n" * (name not in ("a", "b", "span", "td", "th"))
    )


def html_table(headings: Sequence[str], rows: Iterable[Sequence[Content]], kind: str) -> Html:
    """Returns a table of the CSS class `kind`, or nothing if there are no rows."""
    body = [tag("tr", (tag("td", cell) for cell in row)) for row in rows]
    head = tag("thead", tag("tr", (tag("th", heading) for heading in headings)))
    return tag("div.scroll", tag(f"table.{kind}", head, tag("tbody", body))) if body else Html()
