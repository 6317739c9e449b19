"""The task hdbscan: right code raises no alarm, and planted faults are caught."""

from fractions import Fraction
from functools import cache
from itertools import chain, combinations, product
from math import dist, inf
from random import Random
from typing import NamedTuple

import pytest
from scipy.spatial import KDTree
from sklearn.cluster import HDBSCAN

import pyclust as pc
from oracle_support import (
    cases_of,
    cores_within_blocks,
    edited_in_module,
    first_failure,
    is_caught,
    large_cases,
    our_density_method,
    square_in,
)
from pyclust.lessons import hdbscan
from pyclust.oracle import check_hdbscan, judge, replay
from pyclust.oracle.case import is_well_defined
from pyclust.oracle.density_tree import DensityTree
from pyclust.oracle.exact_space import ExactSpace
from pyclust.oracle.nearby import Nearby
from pyclust.oracle.only_selection import only_labels
from pyclust.oracle.precision import as_precision
from pyclust.oracle.stability import Selection, verify_hdbscan
from pyclust.oracle.verdict import verdict_of
from support import column


def partitions(items):
    """Every way to divide a tuple or a list into groups."""
    if not items:
        yield []
        return
    first = items[:1]
    for groups in partitions(items[1:]):
        yield [first, *groups]
        for i, group in enumerate(groups):
            yield [*groups[:i], first + group, *groups[i + 1 :]]


class Future(NamedTuple):
    """One way in which a cluster may end."""

    leaving: Fraction  # the sum of the densities at which its points leave it
    inside: Fraction  # the total stability of the clusters that are selected inside it
    clusters: frozenset  # those clusters


class BruteForce:
    """Every set of clusters that some way to cut equal edges gives, in exact fractions.

    The points have whole coordinates and the metric is Manhattan, so every eps is a whole number.
    """

    def __init__(self, points, min_cluster_size, min_points, leaf=False):
        self.leaf = leaf
        self.min_cluster_size = min_cluster_size
        self.d = [[sum(abs(a - b) for a, b in zip(x, y)) for y in points] for x in points]
        self.core = [sorted(row)[min_points - 1] for row in self.d]
        self.futures = cache(self._futures)

    def every_selection(self):
        all_rows = tuple(range(len(self.d)))
        return {future.clusters for future in self.futures(all_rows)}

    def every_selection_with_root(self):
        """The same if the root competes. When it is kept, its label may go to fewer rows."""
        all_rows = tuple(range(len(self.d)))
        found = {clusters for _, clusters in self.selections(all_rows, 0)}
        if frozenset([all_rows]) in found:
            found |= {frozenset([rows]) for rows in self.shrinking(all_rows)}
            if self.leaf:
                found.add(frozenset())  # scikit-learn's answer
        return found

    def shrinking(self, rows):
        """All the sets of rows to which a cluster can shrink without a split."""
        found = {rows}
        for parts in self.cuts(rows, self.eps_of(rows)):
            large = [part for part in parts if len(part) >= self.min_cluster_size]
            if len(large) == 1:
                found |= self.shrinking(large[0])
        return found

    def eps_of(self, rows):
        return next(eps for eps in range(1, 99) if len(self.pieces(rows, eps)) == 1)

    def pieces(self, rows, eps):
        """The groups of these rows that edges of at most eps connect."""
        piece_of = {p: (p,) for p in rows}
        for p, q in combinations(rows, 2):
            is_linked = max(self.core[p], self.core[q], self.d[p][q]) <= eps
            if is_linked and piece_of[p] != piece_of[q]:
                both = piece_of[p] + piece_of[q]
                piece_of |= dict.fromkeys(both, both)
        return sorted(set(piece_of.values()))

    def cuts(self, rows, eps):
        """Each way in which the rows can fall apart when some edges of length eps are cut."""
        for grouping in partitions(self.pieces(rows, eps - 1)):
            parts = [tuple(sorted(chain(*pieces))) for pieces in grouping]
            if len(parts) > 1 and all(len(self.pieces(part, eps)) == 1 for part in parts):
                yield parts

    def _futures(self, rows):
        """All that may become of a cluster that holds these rows."""
        eps = self.eps_of(rows)
        density = Fraction(1, eps)
        found = set()
        for parts in self.cuts(rows, eps):
            large = [part for part in parts if len(part) >= self.min_cluster_size]
            if len(large) == 1:  # the cluster goes on, without the small parts
                of_lost_rows = (len(rows) - len(large[0])) * density
                for future in self.futures(large[0]):
                    found.add(future._replace(leaving=future.leaving + of_lost_rows))
                continue
            for choice in product(*(self.selections(part, density) for part in large)):
                inside = sum(stability for stability, _ in choice)
                clusters = frozenset().union(*(kept for _, kept in choice))
                found.add(Future(len(rows) * density, inside, clusters))
        return found

    def selections(self, rows, density_at_birth):
        """Each stability and set of clusters that may be selected from this cluster down."""
        for future in self.futures(rows):
            stability = future.leaving - len(rows) * density_at_birth
            if self.leaf:
                yield 0, future.clusters or frozenset([rows])
                continue
            if stability >= future.inside:
                yield stability, frozenset([rows])
            if future.clusters and stability <= future.inside:
                yield future.inside, future.clusters


def accepted_selections(tree, n, min_cluster_size, selection):
    """Try every labelling of n points, and keep the sets of clusters that the oracle accepts."""
    accepted = set()
    for groups in partitions((*range(n), "noise")):
        clusters = [group for group in groups if "noise" not in group]
        if any(len(rows) < min_cluster_size for rows in clusters):
            continue
        labels = [-1] * n
        for label, rows in enumerate(clusters):
            for row in rows:
                labels[row] = label
        if verdict_of(verify_hdbscan, labels, tree, selection):
            accepted.add(frozenset(clusters))
    return accepted


@pytest.mark.parametrize("single_cluster", [False, True])
@pytest.mark.parametrize("leaf", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_hdbscan_accepts_just_what_brute_force_finds(seed, leaf, single_cluster):
    rng = Random(seed)
    min_cluster_size = 3 if seed % 4 == 3 else 2
    min_points = 1 + seed % 3
    grid = list(product(range(6 + seed % 7), range(1 + seed % 2)))
    points = [*rng.sample(grid, 6), (-1 - rng.randrange(3), 0)]
    nearby = Nearby(ExactSpace(points, "manhattan"), as_precision("float64"))
    tree = DensityTree(nearby, min_cluster_size, min_points)

    selection = Selection(leaf, single_cluster)
    brute_force = BruteForce(points, min_cluster_size, min_points, leaf)

    accepted = accepted_selections(tree, len(points), min_cluster_size, selection)
    if single_cluster:
        assert accepted == brute_force.every_selection_with_root()
    else:
        assert accepted == brute_force.every_selection()
    assert only_labels(tree, selection) is None or len(accepted) == 1


def test_hdbscan_accepts_either_side_of_a_tie_of_stabilities():
    for gap, legal in (15, [True, False]), (16, [True, True]), (17, [False, True]):
        points = column(-81, -72, 0, 9, 9 + gap, 18 + gap)  # 4/16 - 4/72 = 4/9 - 4/16
        assert [check_hdbscan(points, [0, 0, 1, 1, j, j], 2, 1).ok for j in (1, 2)] == legal


def test_a_tie_does_not_let_a_point_join_a_cluster_that_it_does_not_touch():
    points = column(0, 2, 3, 5, 6)
    assert check_hdbscan(points, [0, 0, 0, 1, 1], 2, 1)
    assert "outside it link them" in check_hdbscan(points, [1, 0, 0, 1, 1], 2, 1).reason


def test_hdbscan_does_not_judge_infinite_stabilities():
    with pytest.raises(pc.InputError, match="copies"):
        check_hdbscan(column(0, 0, 5, 6), [0, 0, 1, 1], 2)


def test_hdbscan_with_too_few_points_is_all_noise():
    assert check_hdbscan(column(0, 1, 5, 6), [-1] * 4, 2, 5)
    assert not check_hdbscan(column(0, 1, 5, 6), [0, 0, 1, 1], 2, 5)


def labels_from_edges(n, edges, min_cluster_size, condense=hdbscan.condense):
    """The lesson's steps from the third on."""
    root = hdbscan.single_linkage(n, edges)[-1]
    return hdbscan.assign_labels(n, hdbscan.select(condense(root, min_cluster_size)))


def one_edge_at_a_time(seed, precision):
    """The lesson, with equal edges cut singly in a random order."""
    rng = Random(seed)
    condense = edited_in_module(
        hdbscan.condense, "in pieces(remaining, eps)", "in remaining.halves"
    )

    def function(points, min_cluster_size, min_points):
        d = square_in(precision, points)
        edges = hdbscan.mutual_reachability(range(len(d)), min_points, lambda p, q: d[p][q])
        return labels_from_edges(len(d), rng.sample(edges, len(edges)), min_cluster_size, condense)

    return function


@pytest.mark.parametrize(("seed", "precision"), [(1, "float64"), (2, "float32")])
def test_hdbscan_with_other_ties_raises_no_alarm(seed, precision):
    function = one_edge_at_a_time(seed, precision)
    assert not first_failure("hdbscan", function, seed=seed, precision=precision)


def lesson_with(old, new):
    lesson = edited_in_module(hdbscan.hdbscan, old, new)
    return lambda *arguments: lesson(*arguments)[0]


KEEPS = "own >= inside"
LABELS = "points_of(cluster.component) for"
STAYING = "[p for p in points_of(cluster.component) if cluster.lost.get(p, 0) <= cluster.end] for"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[min_points - 1]", "[min(min_points, len(points) - 1)]"),
        ("[min_points - 1]", "[max(min_points - 2, 0)]"),
        ("max(core[p], core[q], ", "max(core[p], "),
        ("max(core[p], core[q], ", "max((core[p] + core[q]) / 2, "),
        (KEEPS, "not cluster.children"),  # the leaves
        (KEEPS, "True"),
        (KEEPS, "own >= sum(map(stability, cluster.children))"),
        (KEEPS, KEEPS + " * 1.0001"),
        (KEEPS, KEEPS + " - 1e-12"),
        ("cluster is not root and ", ""),
        ("fsum(total[child] for", "(lambda x: max(x, default=0))(total[child] for"),
        ("at_birth = density(cluster.birth)", "at_birth = 0"),
        ("return 1 / eps if eps > 0 else inf", "return -min(eps, 1e300)"),
        ("child.component.size * ", ""),
        ("piece.size >= min_cluster_size", "piece.size > min_cluster_size"),
        (LABELS, STAYING),
    ],
)
def test_hdbscan_faults_are_caught(old, new):
    assert is_caught("hdbscan", lesson_with(old, new))


def test_hdbscan_labels_in_a_byte_are_caught():
    def function(*arguments):
        return [
            label % 256 if label > 0 else label
            for label in our_density_method("hdbscan")(*arguments)
        ]

    assert any(not replay(case, function) for case in large_cases("hdbscan", "many clusters"))


def test_recursion_down_the_single_linkage_tree_is_caught():
    def size(component):
        return sum(map(size, component.halves)) or 1

    def function(points, *settings):
        edges = [(p, p + 1, pc.euclidean(*points[p : p + 2])) for p in range(len(points) - 1)]
        size(hdbscan.single_linkage(len(points), edges)[-1])
        return our_density_method("hdbscan")(points, *settings)

    reasons = (replay(case, function).reason for case in large_cases("hdbscan", "long chain"))
    assert any("RecursionError" in reason for reason in reasons)


@pytest.mark.parametrize("size", [256, 1024])
def test_neighbours_sought_only_within_a_block_are_caught(size):
    def function(points, min_cluster_size, min_points):
        cores = cores_within_blocks(points, min_points, size)
        pairs = KDTree(points).query_pairs(4)
        edges = [(p, q, max(cores[p], cores[q], dist(points[p], points[q]))) for p, q in pairs]
        return labels_from_edges(len(points), edges, min_cluster_size)

    for case in large_cases("hdbscan", "many rows"):
        fits_in_block = len(case["points"]) <= size
        assert replay(case, function).ok == fits_in_block
        if not fits_in_block:
            break


def reasons_in(family, function):
    """The reason for each failure on the small cases of one family."""
    chosen = [case for case in cases_of("hdbscan") if case["family"] == family]
    verdicts = (replay(case, function) for case in chosen)
    return (verdict.reason for verdict in verdicts if not verdict)


DENSITY = "1 / eps if eps > 0 else inf"
LENGTH = "edges.append((p, q, length))"
CORE = "nearest_first[min_points - 1]"
IN_32_BITS = "float(__import__('numpy').float32({}))"


@pytest.mark.parametrize(
    ("family", "old", "new"),
    [
        ("duplicates", DENSITY, "1 / eps if eps > 0 else 0"),
        ("duplicates", CORE, "([0] + [d for d in nearest_first if d] + [0] * 9)[min_points - 1]"),
        ("tiny units", DENSITY, "1 / (eps + 1e-10)"),
        ("tiny units", DENSITY, "1 / (eps + 1e-12)"),
        ("tiny units", DENSITY, "1 / max(eps, 1e-10)"),
        ("tiny units", DENSITY, "1 / eps if eps > 0 else 1e9"),
        ("ties", "for piece in large]", "for piece in large[:16]]"),
        ("duplicates", "for p in points_of(piece):", "for p in points_of(piece)[:16]:"),
        ("near ties", LENGTH, f"edges.append((p, q, {IN_32_BITS.format('length')}))"),
        ("near ties", CORE, IN_32_BITS.format(CORE)),
        ("near ties", DENSITY, IN_32_BITS.format(DENSITY)),
        *[("dense groups", CORE, f"nearest_first[min(min_points - 1, {n})]") for n in (16, 32, 64)],
    ],
)
def test_a_fault_is_caught_by_the_family_that_is_aimed_at_it(family, old, new):
    assert "raised" not in next(reasons_in(family, lesson_with(old, new)))


def test_a_division_by_a_distance_of_zero_is_caught():
    assert "ZeroDivisionError" in next(reasons_in("duplicates", lesson_with(DENSITY, "1 / eps")))


@pytest.mark.parametrize("at_zero", ["inf", "1e300", "1e3"])
def test_any_high_density_may_stand_for_that_of_copies(at_zero):
    function = lesson_with(DENSITY, f"1 / eps if eps > 0 else {at_zero}")
    assert not list(reasons_in("duplicates", function))


@pytest.mark.parametrize("limit", [16, 32, 64])
def test_edges_only_to_the_nearest_neighbours_are_caught(limit):
    def function(points, min_cluster_size, min_points):
        """The core distances are right. Pieces that no edge links are joined at infinity."""
        cores = pc.k_distances(points, min_points)
        edges = [(0, p, inf) for p in range(len(points))]
        for p, x in enumerate(points):
            neighbors = sorted((dist(x, y), q) for q, y in enumerate(points))
            for d, q in neighbors[: max(limit + 1, min_points)]:
                edges.append((p, q, max(cores[p], cores[q], d)))
        return labels_from_edges(len(points), edges, min_cluster_size)

    assert next(reasons_in("dense groups", function)).startswith("the ")


def test_copies_are_well_defined_from_version_3_unless_they_could_be_two_clusters():
    case = cases_of("hdbscan")[0] | {"min_cluster_size": 2, "min_points": 2}
    three_copies = case | {"points": column(0, 0, 0, 5, 6)}
    assert is_well_defined(three_copies)
    assert not is_well_defined(three_copies | {"version": 2})
    assert not is_well_defined(case | {"points": column(0, 0, 0, 0, 5, 6)})


@pytest.mark.parametrize(
    ("min_cluster_size", "min_points", "answer", "is_legal"),
    [
        (5, 1, [-1] * 4, True),
        (5, 1, ValueError(), True),
        (5, 1, IndexError(), False),
        (4, 4, ValueError(), False),
        (2, 5, IndexError(), True),
        (2, 5, [0, 0, 1, 1], False),
    ],
)
def test_what_is_legal_with_too_few_points(min_cluster_size, min_points, answer, is_legal):
    case = cases_of("hdbscan")[0] | {"points": column(0, 1, 5, 6)}
    case |= {"min_cluster_size": min_cluster_size, "min_points": min_points}
    assert judge(case, answer).ok == is_legal


SELECTIONS = [(), ("leaf",), ("single_cluster",), ("leaf", "single_cluster")]


@pytest.mark.parametrize("used", SELECTIONS)
def test_scikit_learn_passes_under_its_own_selection(used):
    model = HDBSCAN(copy=True, allow_single_cluster="single_cluster" in used)
    model.set_params(cluster_selection_method="leaf" if "leaf" in used else "eom")
    assert all(replay(case, model) for case in cases_of("hdbscan", variants=used)[::4])


@pytest.mark.parametrize("variant", ["leaf", "single_cluster"])
def test_a_declared_selection_is_required(variant):
    assert is_caught("hdbscan", our_density_method("hdbscan"), variants=variant)


def test_one_cluster_of_everything_is_no_way_through():
    assert is_caught("hdbscan", lambda points, *_: [0] * len(points), variants="single_cluster")


def test_the_root_is_kept_if_it_is_at_least_as_stable():
    for gap, legal in (19, [True, False]), (20, [True, True]), (21, [False, True]):
        points = column(0, 10, 10 + gap, 20 + gap)  # 4/20 = 4/10 - 4/20
        answers = [[0, 0, 0, 0], [0, 0, 1, 1]]
        verdicts = [check_hdbscan(points, x, 2, 1, variants="single_cluster") for x in answers]
        assert [verdict.ok for verdict in verdicts] == legal
