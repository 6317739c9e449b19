"""The test cases for the distances. Each function yields a family's name and a call's arguments."""

from itertools import pairwise, permutations

from ..families import RandomData, point_sets, scaled
from ..terms import Terms
from .task import Inputs


def for_vectors(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for x, y in pairwise(points[:4]):
            yield family, [x, y]
    x, y = rng.blobs(2, 7, 2)
    yield "duplicates", [x, x[:]]
    yield "parallel", [x, [2 * value for value in x]]
    yield "opposite", [x, [-value for value in x]]
    yield "zeros", [[1.0, 0.0, 0.0, 2.0], [0.0, 3.0, 1.0, 0.0]]
    yield "zeros", [[0.0] * 7, y]
    far, tiny = (1.7e9, 2.0**-100) if terms.precision.is_double else (3e3, 2.0**-27)
    yield "large offsets", scaled(rng.grid(2, 7, 10), offset=far)
    yield "tiny units", scaled(rng.grid(2, 7, 10), tiny)
    yield "huge units", scaled(rng.grid(2, 7, 10), 2.0**24)
    yield "negative", scaled(rng.grid(2, 7, 10), offset=-5)


def for_minkowski(rng: RandomData, terms: Terms) -> Inputs:
    for i, (family, pair) in enumerate(for_vectors(rng, terms)):
        yield family, [*pair, (1.0, 1.5, 2.0, 3.0)[i % 4]]
    for unit in 128.0, 1 / 1024:
        yield "large p", [[0.0, 0.0], [3 * unit, 4 * unit], 200.0]
    yield "large p", [[0.0, 0.0], [1.0, 1.0], 200.0]


def for_places(rng: RandomData, terms: Terms) -> Inputs:
    def place() -> list[float]:
        return [rng.below(1400) / 8 - 87, rng.below(2880) / 8 - 180]

    for _ in range(12):
        yield "plain", [place(), place()]
        lat, lon = place()
        step = 2.0 ** -(20 if terms.precision.is_double else 8)
        yield "close places", [[lat, lon], [lat + step, lon + 2 * step]]
        yield "duplicates", [[lat, lon], [lat, lon]]
        if terms.precision.is_double:
            yield "opposite", [[lat, lon], [-lat, lon - 180 if lon > 0 else lon + 180]]
    if terms.precision.is_double:
        yield from (("opposite", [[float(lat), 0.0], [-float(lat), 180.0]]) for lat in range(16))
    yield "date line", [[10.0, 179.5], [11.0, -179.5]]
    yield "poles", [[90.0, 0.0], [60.0, 100.0]]


def for_bits(rng: RandomData, terms: Terms) -> Inputs:
    for family, width in ("smallest", 1), ("plain", 4), ("plain", 9), ("many columns", 70):
        for _ in range(5):
            yield family, [[int(rng.share() < 0.4) for _ in range(width)] for _ in "xy"]
    yield "duplicates", [[1, 0, 1], [1, 0, 1]]
    yield "opposite", [[1, 0, 1], [0, 1, 0]]
    yield "zeros", [[0, 0, 0], [0, 1, 1]]


def for_categories(rng: RandomData, terms: Terms) -> Inputs:
    yield from for_bits(rng, terms)
    for width in 3, 6, 6, 12:
        yield "many states", [[rng.below(4) for _ in range(width)] for _ in "xy"]


def for_strings(rng: RandomData, terms: Terms) -> Inputs:
    for _ in range(25):
        x, y = ("".join("abc"[rng.below(3)] for _ in range(1 + rng.below(9))) for _ in "xy")
        yield "plain", [x, y]
    special = {
        "empty": [("", "abc"), ("abc", ""), ("", "")],
        "duplicates": [("abc", "abc")],
        "transposed": [("ab", "ba"), ("abcd", "acbd")],
        "overlapping ends": [("aaa", "aa"), ("abab", "ab"), ("abcde", "bcdea")],
        "letter case": [("Abc", "abc"), (" a", "a ")],
        "not ascii": [("café", "cafe"), ("密度", "糖度"), ("a😀", "a")],
        "long": [("ab" * 40, "c" * 12 + "ab" * 33 + "d")],
    }
    yield from ((family, list(pair)) for family, pairs in special.items() for pair in pairs)


def for_gower(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        rows = [[*point[-3:], "abc"[rng.below(3)]] for point in points]
        yield family, [rows, rows[-1], rows[len(rows) // 2 - 1]]
        if family == "plain":
            rows = [[None, *rows[0][1:]], [*rows[1][:-1], None], [None, *rows[2][1:]], *rows[3:]]
            yield from (("gaps", [rows, x, y]) for x, y in permutations(rows[:4], 2))


def for_mahalanobis(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        if len(points) > 3 * len(points[0]) and family != "far groups":  # well conditioned
            yield family, [points, points[-1], points[rng.below(len(points) - 1)]]
    if terms.precision.is_double:
        points = [[1e-4 * x, 1e5 * y] for x, y in rng.blobs(12, 2)]
        yield "mixed units", [points, points[3], points[7]]


def for_vdm(rng: RandomData, terms: Terms) -> Inputs:
    for n in 6, 12, 20, 40:
        for groups in 2, 3, 5:
            values = ["a", "b", *("abbc"[rng.below(4)] for _ in range(n))]
            yield "plain", [values, [rng.below(groups) for _ in values], values[-1], "a"]
