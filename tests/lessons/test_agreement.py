"""On small whole numbers, full of ties and in sorted order, a lesson and the library agree.

The library takes its fast steps here, or else it would only be compared with itself.
"""

import random
from itertools import islice
from math import dist, log

import pytest

import pyclust as pc
from pyclust.core.draws import Draws
from pyclust.core.labels import renumber
from pyclust.lessons import (
    agnes,
    binary,
    birch,
    centroid_indices,
    clara,
    clique,
    constrained_kmeans,
    cophenetic,
    cosine,
    dbcv,
    dbscan,
    dense_grid,
    diana,
    dunn,
    edit_distance,
    em,
    gower,
    hdbscan,
    hopkins,
    k_distances,
    kmeans,
    kmeans_plus_plus,
    kprototypes,
    linkages,
    lvq,
    mahalanobis,
    minkowski,
    optics,
    pam,
    scaling,
    silhouette,
)  # fmt: skip
from pyclust.validity.reference import facing_one_way, private_draws
from support import close

pytestmark = pytest.mark.usefixtures("accelerated")


def case(seed):
    """Points with at least k distinct ones, k, and the rows of k of those."""
    draw, points = random.Random(seed), []
    while len(set(points)) < 4:
        width, side = draw.randint(1, 3), draw.randint(3, 8)
        rows = range(draw.randint(6, 14))
        points = sorted(tuple(float(draw.randrange(side)) for _ in range(width)) for _ in rows)
    k = draw.randint(2, 4)
    return points, k, draw.sample(sorted(set(map(points.index, points))), k)


def square(points):
    return [[dist(x, y) for y in points] for x in points]


def some_labels(points, k):
    return [i * 7 % k for i in range(len(points))]


CHECKS = {}


def check(*options):
    """Register a function that gives the library's answer and the lesson's."""
    return lambda f: CHECKS.update(
        {" ".join([f.__name__, *o]): (f, o) for o in [*zip(options)] or [()]}
    )


@check()
def k_means(points, k, rows):
    start = [points[row] for row in [*rows[1:], rows[-1]]]  # one cluster starts empty
    return pc.kmeans(points, k, init=start).labels, kmeans.kmeans(points, start)


@check()
def seeding(points, k, rows):
    start = kmeans_plus_plus.kmeans_plus_plus(points, k, random.Random(0).random, 2 + int(log(k)))
    return pc.kmeans(points, k, restarts=1).labels, renumber(kmeans.kmeans(points, list(start)))


@check()
def k_modes(points, k, rows):
    steps = kprototypes.KPrototypes(0, 1.0)
    source = random.Random(0).random
    start = kmeans_plus_plus.kmeans_plus_plus(
        points, k, source, 2 + int(log(k)), 2, (), steps.root_cost
    )
    *_, (_, labels, _) = steps.run(kmeans.lloyd, points, list(start))
    return pc.kmodes(points, k, restarts=1).labels, renumber(labels)


@check()
def constraints(points, k, rows):
    """The library's answer is one that the lesson's assignment step leaves as it is."""
    together, apart = [(0, 1)], [(1, 2), (3, 4)]
    result = pc.constrained_kmeans(points, k, must_link=together, cannot_link=apart, restarts=1)
    parts = constrained_kmeans.components_of(len(points), together)
    costs = constrained_kmeans.costs_of(points, parts, result.centers)
    labels = [result.labels[part[0]] for part in parts]
    after = constrained_kmeans.assign(costs, constrained_kmeans.conflicts_of(parts, apart), labels)
    return [sum(row[j] ** 2 for row, j in zip(costs, own)) for own in (labels, after)]


@check()
def k_medoids(points, k, rows):
    ours = pc.kmedoids(points, k, init=rows).medoids, sorted(pc.kmedoids(points, k).medoids)
    built = pam.build(square(points), k)
    return ours, (pam.kmedoids(points, rows), sorted(pam.kmedoids(points, built)))


@check()
def sampling(points, k, rows):
    draws, distinct = Draws(0), sorted(set(map(points.index, points)))
    first = [distinct[i] for i in draws.sample(len(distinct), k)]
    samples = [draws.sample(len(points), 5) + first * (i == 0) for i in range(5)]
    *_, (medoids, _) = clara.clara(
        points, k, lambda p, k: pam.kmedoids(p, pam.build(square(p), k)), samples
    )
    return sorted(pc.clara(points, k, sample_size=5).medoids), sorted(medoids)


@check()
def quantisation(points, k, rows):
    classes, order = some_labels(points, 2), range(len(points))
    *_, last = lvq.lvq(points, classes, rows, 0.1, order)
    return pc.lvq(points, classes, init=rows, order=order).prototypes, last.prototypes


@check("single", "complete", "average", "weighted", "centroid", "median", "ward")
def merging(points, k, rows, linkage):
    return pc.agnes(points, linkage).merges, agnes.linkage(points, linkage)


@check()
def hausdorff(points, k, rows):
    clusters = [[point] for point in points]

    def update(linkage, d, sizes, a, b, others):
        clusters[a] += clusters[b]
        return [linkages.hausdorff(clusters[a], clusters[c]) for c in others]

    merges = agnes.agnes(square(points), "hausdorff", update=update)
    return pc.agnes(points, "hausdorff").merges, agnes.scipy_rows(len(points), merges)


@check("splinter", "farthest-pair")
def splitting(points, k, rows, split):
    rule = getattr(diana, split.replace("-", "_"))
    return [s[:3] for s in pc.diana_steps(points, split=split)], [
        *diana.diana(square(points), rule)
    ]


@check()
def features(points, k, rows):
    return pc.birch(points, 1, threshold=1).features, len(next(birch.scan(points, 1, 500))[0])


@check()
def density(points, k, rows):
    eps = 1 + len(points) % 2
    return pc.dbscan(points, eps, k, border="first").labels, renumber(dbscan.dbscan(points, eps, k))


@check()
def ordering(points, k, rows):
    result, cores = pc.optics(points, k), k_distances.k_distances(points, k)
    walk = list(optics.optics(points, cores))
    visits = [(row, result.reachability[row], result.predecessors[row]) for row in result.order]
    ours = visits, result.cut(1.5)
    return ours, (walk, renumber(optics.cut(walk, cores, 1.5)))


@check()
def hierarchical_density(points, k, rows):
    result = pc.hdbscan(points, 2, min_points=k, copies="keep")
    return (result.labels, result.probabilities), hdbscan.hdbscan(points, 2, k)


@check()
def grids(points, k, rows):
    ours = (
        pc.dense_grid(points, 2, 2).labels,
        sorted(c.rows for c in pc.clique(points, k, 2).clusters),
    )
    subspaces = sorted(sorted(own) for _, own in clique.clique(points, k, 2))
    return ours, (dense_grid.dense_grid(points, 2, 2)[0], subspaces)


@check()
def mixture(points, k, rows):
    points = [point[:1] for point in points if points[0][0] < points[-1][0]] or [(0,), (1,)]
    start = [em.Component(0.5, points[i], [[9.0]]) for i in (0, -1)]
    *_, (components, likelihood) = islice(em.em(points, start, tol=0.01 * len(points)), 2)
    options = {"init": pc.Mixture(*zip(*start)), "regularization": 0, "tol": 0.01, "max_iter": 2}
    result = pc.gaussian_mixture(points, 2, **options)
    ours = [result.log_likelihood, *result.weights, *(mean for (mean,) in result.means)]
    return ours, close(
        [likelihood, *(c.weight for c in components), *(c.mean[0] for c in components)]
    )


@check()
def indices(points, k, rows):
    points = facing_one_way(points)
    labels, tree = some_labels(points, k), pc.agnes(points)
    plain = [silhouette.silhouette, dunn.dunn, dbcv.dbcv, centroid_indices.sse]
    plain += [centroid_indices.calinski_harabasz, centroid_indices.davies_bouldin]
    ours = [getattr(pc, index.__name__)(points, labels) for index in plain]
    ours += [pc.cophenetic_correlation(tree, points), pc.hopkins(points, box="columns")]
    draws, ranked = private_draws(0), sorted(facing_one_way(points))
    picked = [ranked[i] for i in draws.sample(len(points), len(points))]
    rest = [
        cophenetic.cophenetic_correlation(tree.merges, points),
        hopkins.hopkins(ranked, picked, draws.share),
    ]
    return ours, close([*(index(points, labels) for index in plain), *rest], abs=1e-12)


@check()
def distances(points, k, rows):
    vectors = [(*point, -1.0, i % 2) for i, point in enumerate(points)]
    bits, mixed = [[x > 1 for x in p] for p in points], [(*p, str(p[0] > 1)) for p in points]
    plain = [
        (vectors, "euclidean", minkowski.euclidean),
        (vectors, "cosine", cosine.cosine_distance),
        (vectors, "correlation", cosine.correlation_distance),
        (vectors, "edit_distance", edit_distance.edit_distance),
        (bits, "symmetric_binary", binary.symmetric_binary),
        (bits, "asymmetric_binary", binary.asymmetric_binary),
        (mixed, "gower", lambda x, y: gower.gower(mixed, x, y)),
        (
            curve := [(i, p[0] + i * i) for i, p in enumerate(points)],
            "mahalanobis",
            lambda x, y: mahalanobis.mahalanobis(curve, x, y),
        ),
    ]
    ours = [pc.pairwise(items, metric=name).tolist()[rows[0]] for items, name, _ in plain]
    return ours, close([[d(items[rows[0]], y) for y in items] for items, _, d in plain], rel=1e-9)


@check("mad", "std", "range")
def scales(points, k, rows, method):
    return pc.Scaler(points, method=method)(points), scaling.standardize(points, method)


@pytest.mark.parametrize("name", CHECKS)
def test_the_same_answer_on_300_inputs(name):
    function, options = CHECKS[name]
    for seed in range(300):
        ours, plain = function(*case(seed), *options)
        assert ours == plain, case(seed)
