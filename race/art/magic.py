"""Ornaments that wizards and items gain with their levels."""

from collections.abc import Mapping

from race.art.svg import WHITE, around, flat, line, oval, polar, polyline, shape, solid, sparkle

GLYPHS = "M0-5 4 0 0 5-4 0ZM-12-2v5M12-2v5", "M-4 3 0-4 4 3ZM-11 1h.1M11 1h.1"
WING = solid(
    "M0 0Q-2-26 20-38Q36-46 52-60Q55-42 42-33L51-34Q48-20 33-17L41-15Q34-4 21-6L25-1Q12 6 0 0Z", WHITE
) + line("M42-33Q32-28 22-26M33-17 17-16M21-6 11-8", "#a99fd6", 1.6)


def earned(upgrades: Mapping[int, str], level: int) -> str:
    """Join the art that a level has reached, in the table's order."""
    return "".join(art for needed, art in upgrades.items() if level >= needed)


def rays(count: int, colour: str, opacity: float) -> str:
    angles = (360 * n / count for n in range(count))
    wedges = (polyline([(0, 0), polar(170, a - 90 / count), polar(170, a + 90 / count)]) for a in angles)
    return flat("Z".join(wedges), colour, opacity)


def rune_ring(radius: int, colour: str) -> str:
    first, second = (
        f'<g transform="rotate({30 * n})translate(0 {-radius})">{line(glyph, colour, 1.7)}</g>'
        for n, glyph in enumerate(GLYPHS)
    )
    return line(oval(0, 0, radius + 8) + oval(0, 0, radius - 8), colour, 1.5) + around(first + second, 6)


def sparks(count: int, phase: int, colour: str = WHITE) -> str:
    """Scatter sparks round the middle. Those of a lower count stay where they are."""
    spots = (polar(72 + n * 7 % 18, phase + n * 137.5) for n in range(count))
    return flat("".join(sparkle(x, y, 7 - n % 3 * 1.5) for n, (x, y) in enumerate(spots)), colour)


def gem(x: int, y: int, size: int, colour: str) -> str:
    half = size * 0.72
    outline = polyline([(x, y - size), (x + half, y), (x, y + size), (x - half, y)]) + "Z"
    facet = polyline([(x, y - size + 2), (x, y), (x - half + 1.6, y)])
    return shape(outline, colour) + flat(facet, WHITE, 0.75)
