"""Write docs/kmeans.svg, the README's moving picture: python -m book.animation.

A README runs no script, so CSS shows each frame in its turn. A reader who has asked for less motion
sees the last frame alone.
"""

from pathlib import Path

from pyclust import kmeans_steps
from pyclust.draw.film import Film
from pyclust.draw.sheets import drawn
from pyclust.draw.svg import Svg, element, picture

from .runs import melons

SECONDS = 1.3  # for each frame


def animation() -> Svg:
    points, numbers = melons(*range(1, 31)), range(1, 31)
    rounds = kmeans_steps(points, 3, init=melons(10, 11, 12))  # all in one corner
    film = Film(points, rounds, ["density", "sugar"], numbers)
    widths, heights, frames = zip(*(drawn(film, scene) for scene in film.scenes))
    frames += frames[-1:]  # to rest on the result
    style = f"""
.frame {{ visibility: hidden; animation: turn {SECONDS * len(frames):g}s step-end infinite }}
@keyframes turn {{
  from {{ visibility: visible }} {100 / len(frames):.4f}%, to {{ visibility: hidden }}
}}
@media (prefers-reduced-motion) {{
  .frame {{ animation: none }} .frame:last-child {{ visibility: visible }}
}}"""
    parts = [
        element("g", frame, **{"class": "frame"}, style=f"animation-delay: {SECONDS * i:g}s")
        for i, frame in enumerate(frames)
    ]
    return picture(max(widths), max(heights), [element("style", style), *parts])


if __name__ == "__main__":
    animation().save(Path(__file__).parent.parent / "docs/kmeans.svg")
