"""The small cases of the distances. Each function yields a family's name and a call's arguments."""

from itertools import combinations, cycle, pairwise, permutations, product

from ..families import SCALES, RandomData, point_sets, scaled
from ..terms import Terms
from .task import Inputs

# Pairs of strings for the edit distance, by family.
SPECIAL_STRINGS = {
    "empty": [("", "abc"), ("abc", ""), ("", "")],
    "duplicates": [("abc", "abc")],
    "transposed": [("ab", "ba"), ("abcd", "acbd")],
    "overlapping ends": [("aaa", "aa"), ("abab", "ab"), ("abcde", "bcdea")],
    "letter case": [("Abc", "abc"), (" a", "a ")],
    "not ascii": [("café", "cafe"), ("密度", "糖度"), ("a😀", "a")],
    "long": [("ab" * 40, "c" * 12 + "ab" * 33 + "d")],
}


def for_vectors(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        for x, y in pairwise(points[:4]):
            yield family, [x, y]

    x, y = rng.blobs(2, 7, groups=2)
    yield "duplicates", [x, x]
    yield "parallel", [x, [2 * value for value in x]]
    yield "opposite", [x, [-value for value in x]]
    yield "zeros", [[1.0, 0.0, 0.0, 2.0], [0.0, 3.0, 1.0, 0.0]]
    yield "zeros", [[0.0] * 7, y]

    # Each grid has two points, which are x and y.
    far = 1.7e9 if terms.precision.is_double else 3e3
    tiny = SCALES[terms.precision.name].tiny_power_of_2
    yield "large offsets", scaled(rng.grid(2, 7, 10), offset=far)
    yield "tiny units", scaled(rng.grid(2, 7, 10), tiny)
    yield "huge units", scaled(rng.grid(2, 7, 10), 2.0**24)
    yield "negative", scaled(rng.grid(2, 7, 10), offset=-5)


def for_minkowski(rng: RandomData, terms: Terms) -> Inputs:
    powers = cycle([1.0, 1.5, 2.0, 3.0])
    for family, (x, y) in for_vectors(rng, terms):
        yield family, [x, y, next(powers)]
    # The 200th powers overflow in the first of these units, and round to 0 in the second.
    for unit in (128.0, 1 / 1024):
        yield "large p", [[0.0, 0.0], [3 * unit, 4 * unit], 200.0]
    # This is for code that takes a large p to be infinite.
    yield "large p", [[0.0, 0.0], [1.0, 1.0], 200.0]


def for_places(rng: RandomData, terms: Terms) -> Inputs:
    """A place is a latitude and a longitude. Only float64 is precise enough at opposite places."""
    is_double = terms.precision.is_double
    step = 2.0**-20 if is_double else 2.0**-8
    for _ in range(12):
        yield "plain", [_random_place(rng), _random_place(rng)]
        place = _random_place(rng)
        latitude, longitude = place
        yield "close places", [place, [latitude + step, longitude + 2 * step]]
        yield "duplicates", [place, place]
        if is_double:
            opposite_longitude = longitude - 180 if longitude > 0 else longitude + 180
            yield "opposite", [place, [-latitude, opposite_longitude]]
    if is_double:
        for degrees in range(16):
            yield "opposite", [[float(degrees), 0.0], [-float(degrees), 180.0]]
    yield "date line", [[10.0, 179.5], [11.0, -179.5]]
    yield "poles", [[90.0, 0.0], [60.0, 100.0]]


def _random_place(rng: RandomData) -> list[float]:
    """A place in whole eighths of a degree, which every precision holds exactly."""
    latitude = rng.below(175 * 8) / 8 - 87
    longitude = rng.below(360 * 8) / 8 - 180
    return [latitude, longitude]


def for_bits(rng: RandomData, terms: Terms) -> Inputs:
    for width in (1, 2):
        every_row = [list(bits) for bits in product([0, 1], repeat=width)]
        for x, y in product(every_row, repeat=2):
            yield "smallest", [x, y]
    for family, width in [("plain", 4), ("plain", 9), ("many columns", 70)]:
        for _ in range(5):
            x = rng.bits(width, share_of_ones=0.4)
            y = rng.bits(width, share_of_ones=0.4)
            yield family, [x, y]
    yield "duplicates", [[1, 0, 1], [1, 0, 1]]
    yield "opposite", [[1, 0, 1], [0, 1, 0]]
    yield "zeros", [[0, 0, 0], [0, 1, 1]]
    yield "zeros", [[0, 1, 1], [0, 0, 0]]


def for_categories(rng: RandomData, terms: Terms) -> Inputs:
    yield from for_bits(rng, terms)
    for width in (3, 6, 6, 12):
        x = [rng.below(4) for _ in range(width)]
        y = [rng.below(4) for _ in range(width)]
        yield "many states", [x, y]


def for_strings(rng: RandomData, terms: Terms) -> Inputs:
    for _ in range(25):
        x = rng.text(1 + rng.below(9), alphabet="abc")
        y = rng.text(1 + rng.below(9), alphabet="abc")
        yield "plain", [x, y]
    for family, pairs in SPECIAL_STRINGS.items():
        for x, y in pairs:
            yield family, [x, y]


def for_gower(rng: RandomData, terms: Terms) -> Inputs:
    """Each row has some numbers, and then a category."""
    for family, points in point_sets(rng, terms):
        rows: list[list[object]] = [[*point, rng.choice("abc")] for point in points]
        yield family, [rows, rows[-1], rows[len(rows) // 2 - 1]]
        if family == "plain":
            with_gaps = [list(row) for row in rows]
            with_gaps[0][0] = None
            with_gaps[1][-1] = None
            with_gaps[2][0] = None
            for x, y in permutations(with_gaps[:4], 2):
                yield "gaps", [with_gaps, x, y]

    # A 0 is a number like any other, and so a column with only 0 and 1 is symmetric.
    rows = [[0.0, 0.0, "a"], [0.0, 1.0, "b"], [4.0, 0.0, "b"], [1.0, 1.0, "a"]]
    for x, y in combinations(rows, 2):
        yield "zeros", [rows, x, y]

    # The middle column has one value, and then none. The rows are compared in the other columns.
    for only_value in (3.0, "c", None):
        rows = [[0.0, None, "a"], [1.0, only_value, "b"], [4.0, None, "b"]]
        yield "empty column", [rows, rows[0], rows[1]]


def for_mahalanobis(rng: RandomData, terms: Terms) -> Inputs:
    for family, points in point_sets(rng, terms):
        # With few points, or with groups far apart, the covariance is too near to singular.
        if len(points) > 3 * len(points[0]) and family != "far groups":
            yield family, [points, points[-1], rng.choice(points[:-1])]
    points = rng.blobs(80, 20, groups=40)
    yield "many columns", [points, points[0], points[1]]
    points = rng.blobs(12, 2)
    yield "plain", [points, [0.0, 0.0], [1.0, -2.0]]  # x and y need not be among the points
    if terms.precision.is_double:
        points = [[1e-4 * x, 1e5 * y] for x, y in rng.blobs(12, 2)]
        yield "mixed units", [points, points[3], points[7]]


def for_vdm(rng: RandomData, terms: Terms) -> Inputs:
    for n in (6, 12, 20, 40):
        for group_count in (2, 3, 5):
            values = ["a", "b", *rng.text(n, alphabet="abbc")]
            groups = [rng.below(group_count) for _ in values]
            yield "plain", [values, groups, values[-1], "a"]

    # There are 20 values and 20 groups. The first and the last value are compared.
    values = [f"v{i % 20}" for i in range(100)]
    groups = list(range(20)) + [rng.below(20) for _ in range(80)]
    yield "many states", [values, groups, "v0", "v19"]
    yield "smallest", [["a", "b"], [0, 1], "a", "b"]
