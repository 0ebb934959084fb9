"""Shapes as SVG text, on a canvas from −100 to 100 each way.

A colour is `#rrggbb`, or `$name`, `$name_light` or `$name_dark` from the palette given to `document`.
"""

import re
from collections.abc import Iterable, Mapping
from math import cos, radians, sin
from string import Template
from zlib import crc32

INK, WHITE, GOLD, IVORY, PINK = "#1a1140", "#ffffff", "#ffd23f", "#fff1d0", "#ff6f9c"
CANVAS = "M-100-100H100V100H-100Z"


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darken(colour: str) -> str:
    """Return a colour's shadow. That of a yellow leans to red, as violet would turn it to mud."""
    red, green, blue = bytes.fromhex(colour[1:])
    is_yellow = red > 220 and green > 150 and blue < 130
    return mix(colour, "#b8300f" if is_yellow else "#3a1060", 0.3)


def polar(radius: float, degrees: float) -> tuple[float, float]:
    """Return the point at an angle clockwise from straight up."""
    return radius * sin(radians(degrees)), -radius * cos(radians(degrees))


def polyline(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points).replace(" -", "-")


def oval(x: float, y: float, across: float, down: float = 0) -> str:
    arc = f"a{across:g} {down or across:g} 0 1 0"
    return f"M{x - across:g} {y:g}{arc} {2 * across:g} 0{arc}{-2 * across:g} 0Z"


def star(x: float, y: float, outer: float, inner: float, tips: int = 5) -> str:
    corners = (polar(inner if n % 2 else outer, 180 * n / tips) for n in range(2 * tips))
    return polyline((x + dx, y + dy) for dx, dy in corners) + "Z"


def sparkle(x: float, y: float, size: float) -> str:
    r = f"{size:g}"
    return f"M{x:.0f} {y - size:.0f}q0 {r} {r} {r}q-{r} 0-{r} {r}q0-{r}-{r}-{r}q{r} 0 {r}-{r}Z"


def _opacity(opacity: float) -> str:
    return f' opacity="{opacity:g}"' if opacity < 1 else ""


def shape(path: str, colour: str) -> str:
    """Fill a path and outline it in ink."""
    return f'<path d="{path}" fill="{colour}"/>'


def solid(path: str, colour: str) -> str:
    """Draw an outlined shape that is lit from the upper left."""
    return shape(path, f"shade({colour})")


def flat(path: str, colour: str, opacity: float = 1) -> str:
    """Fill a path, with no outline."""
    return f'<path d="{path}" fill="{colour}" stroke="none"{_opacity(opacity)}/>'


def line(path: str, colour: str = INK, width: float = 2, opacity: float = 1) -> str:
    stroke = "" if colour == INK else f' stroke="{colour}"'
    return f'<path d="{path}"{stroke} stroke-width="{width:g}"{_opacity(opacity)}/>'


def tube(path: str, colour: str, width: float) -> str:
    """Draw a thick line with an outline."""
    return line(path, INK, width + 4.6) + line(path, colour, width)


def glow(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    return flat(oval(x, y, radius), f"glow({colour})", opacity)


def place(art: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    steps = f"translate({x:.0f} {y:.0f})" if x or y else ""
    steps += f"rotate({turn:g})" if turn else ""
    steps += f"scale({scale:g})" if scale != 1 else ""
    return f'<g transform="{steps}">{art}</g>' if steps and art else art


def repeat(art: str, transforms: Iterable[str]) -> str:
    """Draw the art, and once more with each transform."""
    name = f"@{crc32(art.encode()) % 0x100000:x}"
    return f'<g id="{name}">{art}</g>' + "".join(f'<use href="#{name}" transform="{t}"/>' for t in transforms)


def mirror(*parts: str) -> str:
    """Draw the parts on both sides of the vertical axis."""
    return repeat("".join(parts), ["scale(-1 1)"])


def around(art: str, count: int) -> str:
    return repeat(art, (f"rotate({360 * n / count:.0f})" for n in range(1, count)))


def _gradient(style: str, colour: str) -> str:
    if style == "glow":
        frame, stops = "", [(0.25, colour, ""), (1, colour, ' stop-opacity="0"')]
    else:
        frame = ' cx=".36" cy=".3" r=".7"'
        stops = [(0, mix(colour, WHITE, 0.25), ""), (0.78, colour, ""), (0.79, darken(colour), "")]
    tags = "".join(f'<stop offset="{at}" stop-color="{tone}"{more}/>' for at, tone, more in stops)
    return f'<radialGradient id="@{style[0]}{colour[1:]}"{frame}>{tags}</radialGradient>'


def document(layers: Iterable[str], palette: Mapping[str, str]) -> str:
    """Join layers, back to front, into a picture. Its ids are its own, so pictures can share a page."""
    colours = dict(palette)
    for name, colour in palette.items():
        colours |= {f"{name}_light": mix(colour, WHITE, 0.5), f"{name}_dark": darken(colour)}
    body = Template("".join(layers)).substitute(colours)
    paint = re.compile(r"(shade|glow)\((#\w{6})\)")
    gradients = "".join(_gradient(*found) for found in sorted(set(paint.findall(body))))
    body = paint.sub(lambda found: f"url(#@{found[1][0]}{found[2][1:]})", body)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200">{gradients}'
        f'<g fill="none" stroke="{INK}" stroke-width="2.3" stroke-linejoin="round" stroke-linecap="round">'
        f"{body}</g></svg>"
    ).replace("@", f"a{crc32(body.encode()) % 0x10000:04x}")
