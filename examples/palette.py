"""Vector quantisation: redraw a picture with six colours, the centres of its pixels' clusters."""

import random
from math import hypot, sin
from pathlib import Path

import pyclust

WIDTH, HEIGHT, draw = 60, 40, random.Random(0)


def sunset(x, y):
    """A made-up picture: the red, green and blue of one pixel."""
    if y > 27 + 3 * sin(x / 6):
        color = 20, 150 - 3 * y, 50
    elif hypot(x - 40, y - 18) < 6:
        color = 250, 225, 90
    else:
        color = 60 + 6 * y, 70 + 2 * y, 190 - 4 * y
    return tuple(max(0, min(255, value + draw.randint(-8, 8))) for value in color)


pixels = [sunset(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
result = pyclust.kmeans(pixels, 6)
palette = [tuple(map(round, center)) for center in result.centers]
reduced = [palette[label] for label in result.labels]

error = (result.sse / len(pixels) / 3) ** 0.5
print(f"{len(set(pixels)):,} colours become {len(palette)}, with an error of {error:.0f} in 255")

squares = (
    f'<rect x="{left + i % WIDTH}" y="{i // WIDTH}" width="1" height="1" fill="rgb{color}"/>'
    for left, picture in [(0, pixels), (WIDTH + 2, reduced)]
    for i, color in enumerate(picture)
)
page = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * WIDTH + 2} {HEIGHT}"'
Path("palette.svg").write_text(f'<svg {page} shape-rendering="crispEdges">{"".join(squares)}</svg>')
