"""The large cases for the validity indices and the distances.

Each size is a little above a likely size of block (256, 1,024, 4,096 and so on), so a last block is
short. The data changes from the first row to the last, so that a block which is dropped, misplaced
or given the wrong weight changes the answer.
"""

from collections.abc import Callable, Iterator
from math import isqrt

from ..exact_distances import DISTANCES
from ..external import EXTERNAL
from ..families import PointSet, RandomData
from ..terms import Terms
from .task import Large

SIZES = (300, 1100, 4300, 17_000, 67_000, 210_000)
Cases = Iterator[Large]


def for_external(rng: RandomData, terms: Terms) -> Cases:
    """From 65,537 labels on there are 2^31 pairs. At 210,000, a product of counts passes 2^64."""
    changing = "the reference agrees at first, and differs more and more often"
    for n in SIZES:
        labels = [(0, 0, 0, 0, 0, 0, 0, 1, 1, 2)[int(10 * x)] for x in rng.shares(n)]
        about = f"{n:,} labels in 3 clusters, the largest with 70% of them; {changing}"
        yield Large("many labels", about, [labels, _drifting(rng, labels, 2)])
    for n, k in (390, 270), (1100, 300), (4300, 600):
        labels = [i % k for i in rng.sample(n, n)]
        about = f"{n:,} labels in {k} clusters of about the same size; {changing}"
        yield Large("many clusters", about, [labels, _drifting(rng, labels, k)])


def _drifting(rng: RandomData, labels: list[int], k: int) -> list[int]:
    """The labels, with ever more of them drawn afresh from the first k."""
    shares = enumerate(rng.shares(len(labels)))
    return [labels[i] if 2 * len(labels) * x > i else rng.below(k) for i, x in shares]


def for_pairs(rng: RandomData, terms: Terms) -> Cases:
    """For the indices that read every pair of points. A square of distances is slow to pass on."""
    is_square = terms.metric == "precomputed"
    for n in (300, 600) if is_square else SIZES[:3]:
        yield _clusters(rng, terms, "many rows", n, 3)
    for n, k in [(390, 270)] if is_square else [(390, 270), (1100, 300)]:
        yield _clusters(rng, terms, "many clusters", n, k)


def for_centers(rng: RandomData, terms: Terms) -> Cases:
    """For the indices that measure from means."""
    yield from (_clusters(rng, terms, "many rows", n, 3) for n in SIZES[:5])
    yield from (_clusters(rng, terms, "many clusters", *size) for size in [(390, 270), (1100, 300)])


def _clusters(rng: RandomData, terms: Terms, family: str, n: int, k: int) -> Large:
    """Whole numbers make many copies, which are quick to judge. The last row is an extreme."""
    side, points = isqrt(k - 1) + 1, []
    labels = [*rng.sample(k, k), *(int(k * x * x) for x in rng.shares(n - 1 - k))]
    for i, j in enumerate(labels):
        reach = 1 + 3 * i // n
        center = 20 * (j % side - side // 2), 20 * (j // side - side // 2)
        points.append([float(x + rng.below(2 * reach + 1) - reach) for x in center])
    points.append([-20.0 * (side // 2) + 11, -20.0 * (side // 2)])
    about = f"{n:,} points in {k} clusters on a grid; later rows lie farther from their centres, "
    about += "and the last strays more than halfway to the next cluster"
    return Large(family, about, [placed(points, terms.metric), [*labels, 0]])


def placed(points: PointSet, metric: str) -> PointSet:
    """Points of the plane, within 200 of the origin, as places or directions if those are due."""
    if metric == "haversine":
        return [[x / 8, y / 8] for x, y in points]
    return [[x, y, 64.0] for x, y in points] if metric == "cosine" else points


def for_dbcv(rng: RandomData, terms: Terms) -> Cases:
    """The clusters are small, since the spanning tree of a large one is seldom unique."""
    for k in 75, 275:
        rows = [(j, x) for j in range(k) for x in (0, 1, 2.125, 3.125)]
        rows = [rows[i] for i in rng.sample(4 * k, 4 * k)]
        points = [[j % 17 * 12 + x * (1 + j / 256), j // 17 * 5.0] for j, x in rows]
        about = f"{k} clusters on a grid, each a short line of 4 points, with the rows shuffled"
        yield Large("many clusters", about, [points, [j for j, _ in rows]])


def for_cophenetic(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:2]:
        points = [[i + rng.below(8) / 8, float(rng.below(50))] for i in range(n)]
        merges = [[i + 1, n + i - 1 if i else 0, 1 + i / 8, i + 2] for i in range(n - 1)]
        merges = [[*sorted(merge[:2]), *merge[2:]] for merge in merges]
        about = f"{n:,} points along a strip, and a tree that takes them in one at a time"
        yield Large("long chain", about, [merges, points])


def for_vectors(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:3]:
        x = [round(1 + 4 * i / n + rng.share(), 3) for i in range(n)]
        y = [round(a + 3 * i / n * rng.share(), 3) for i, a in enumerate(x)]
        about = f"vectors of {n:,} numbers, which differ more and more, and most in the last"
        yield Large("long vectors", about, [x, [*y[:-1], 12.0]])


def for_minkowski(rng: RandomData, terms: Terms) -> Cases:
    return (case._replace(arguments=[*case.arguments, 3.0]) for case in for_vectors(rng, terms))


def for_bits(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:4]:
        x = [int(share < 0.6) for share in rng.shares(n)]
        y = [bit ^ (n * rng.share() < i) for i, bit in enumerate(x)]
        yield Large("long vectors", f"{n:,} bits each, which differ more and more often", [x, y])


def for_strings(rng: RandomData, terms: Terms) -> Cases:
    def letters(n: int) -> str:
        return "".join("acgt"[rng.below(4)] for _ in range(n))

    x = letters(300)
    y = x[70:150] + letters(90) + x[150:280]
    yield Large("long strings", "300 letters, and a copy with its ends cut and 90 put in", [x, y])
    for m, n in (390, 70), (70, 1100):
        yield Large("long strings", f"{m} random letters, and {n:,}", [letters(m), letters(n)])


def _widening(rng: RandomData, n: int) -> PointSet:
    """Two correlated columns, whose means and spreads grow. The last row is the largest."""
    xs = [(1 + 8 * i / n) * rng.share() for i in range(n - 1)]
    return [*([round(x, 3), round(x / 2 + 4 * rng.share(), 3)] for x in xs), [12.0, 10.0]]


def for_gower(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:3]:
        rows = [[*point, f"c{i % 300}"] for i, point in enumerate(_widening(rng, n))]
        about = f"{n:,} rows with 300 categories, and the largest numbers in the last row"
        yield Large("many rows", about, [rows, rows[1], rows[257]])


def for_mahalanobis(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:3]:
        points, about = _widening(rng, n), f"{n:,} points that spread out from first to last"
        yield Large("many rows", about, [points, points[0], points[-1]])


def for_vdm(rng: RandomData, terms: Terms) -> Cases:
    for n in SIZES[:4]:
        values = [rng.below(3) for _ in range(n)]
        about = f"{n:,} rows of 3 values, which tell less and less about the 3 groups"
        groups = _drifting(rng, values, 3)
        yield Large("many rows", about, [["abc"[value] for value in values], groups, "a", "b"])


LARGE: dict[str, Callable[[RandomData, Terms], Cases]] = {
    **dict.fromkeys(EXTERNAL, for_external),
    **dict.fromkeys(["silhouette", "dunn"], for_pairs),
    **dict.fromkeys(["sse", "calinski_harabasz", "davies_bouldin"], for_centers),
    **dict.fromkeys(DISTANCES.keys() - {"haversine"}, for_vectors),
    **dict.fromkeys(["hamming", "simple_matching"], for_bits),
    **dict.fromkeys(["symmetric_binary", "asymmetric_binary"], for_bits),
    "dbcv": for_dbcv,
    "cophenetic_correlation": for_cophenetic,
    "edit_distance": for_strings,
    "minkowski": for_minkowski,
    "gower": for_gower,
    "mahalanobis": for_mahalanobis,
    "vdm": for_vdm,
}
