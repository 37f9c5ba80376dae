"""Writes SVG elements. There are no styles, scripts or ids, so maps can share any page."""

from collections.abc import Iterable
from html import escape

from enfilade.table.geometry import Point

INK = "#33301f"
PAPER = "#fbf8ee"
FONT = "Georgia, 'Times New Roman', serif"


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """An element. Children are markup, so pass players' words through `text` or `tip`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(v) if isinstance(v, str) else number(v)}"'
        for key, v in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def trace(points: Iterable[Point], closed: bool = False) -> str:
    """Path data that joins the points."""
    return "M" + " ".join(f"{number(x)},{number(y)}" for x, y in points) + "Z" * closed


def filled(points: Iterable[Point], fill: str, stroke: str = "none", width: float = 0.08) -> str:
    return tag("path", d=trace(points, True), fill=fill, stroke=stroke, stroke_width=width)


def stroked(data: str, colour: str, width: float, **more: str | float) -> str:
    return tag("path", d=data, fill="none", stroke=colour, stroke_width=width, **more)


def strokes(lines: Iterable[Iterable[Point]], colour: str, width: float) -> str:
    return stroked("".join(map(trace, lines)), colour, width)


def disc(centre: Point, radius: float, fill: str, **more: str | float) -> str:
    return tag("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, **more)


def text(words: str, at: Point, size: float, **more: str | float) -> str:
    """Words centred on a point."""
    settings = {"text_anchor": "middle", "fill": INK, **more}
    # Browsers space letters badly at sizes below one unit, so they are set large and scaled.
    place = f"translate({number(at[0])} {number(at[1] + 0.34 * size)}) scale({size / 20:.4g})"
    return tag("text", escape(words), transform=place, font_size=20, **settings)


def haloed(words: str, at: Point, size: float, **more: str | float) -> str:
    """Words that can be read over anything."""
    return text(words, at, size, stroke=PAPER, stroke_width=4.5, paint_order="stroke", **more)


def tip(words: str) -> str:
    return tag("title", escape(words))


def layer(name: str, parts: Iterable[str]) -> str:
    return tag(
        "g",
        *parts,
        class_=name,
        font_family=FONT,
        stroke_linejoin="round",
        stroke_linecap="round",
    )
