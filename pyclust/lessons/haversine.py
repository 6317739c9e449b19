"""Distance on the globe, between places given as (latitude, longitude) in degrees.

Degrees are not plain coordinates: those of longitude shrink towards the poles, and 179 east is
next to 179 west. With hav(t) = sin^2(t/2), the angle between two places at the Earth's centre obeys

    hav(angle) = hav(latitude gap) + cos(latitude x) cos(latitude y) hav(longitude gap)

Taken alone, that is imprecise for nearly opposite places. So we also apply it to x and the place
opposite y, which gives cos^2(angle/2), and recover the angle from both.

>>> round(haversine((48.857, 2.352), (51.507, -0.128)))  # Paris to London
343

Source: Sinnott, "Virtues of the haversine" (1984).
"""

from collections.abc import Sequence
from math import atan2, hypot, radians, remainder, sin, sqrt

EARTH_RADIUS = 6371.0088  # the mean radius, in kilometres


def sine(degrees: float) -> float:
    return sin(radians(degrees))


def haversine(x: Sequence[float], y: Sequence[float]) -> float:
    """Kilometres over a round Earth between two (latitude, longitude) in degrees. A metric."""
    root_cosines = sqrt(sine(90 - abs(x[0])) * sine(90 - abs(y[0])))  # exactly 0 at a pole
    longitude_gap = abs(remainder(x[1] - y[1], 360))
    half_sine = hypot(sine((x[0] - y[0]) / 2), root_cosines * sine(longitude_gap / 2))
    half_cosine = hypot(sine((x[0] + y[0]) / 2), root_cosines * sine(90 - longitude_gap / 2))
    return 2 * atan2(half_sine, half_cosine) * EARTH_RADIUS
