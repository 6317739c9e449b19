"""The tasks kmeans, kmeans_own_start and kmedoids: planted faults, right variants, answers."""

from functools import cache, partial
from itertools import combinations

import numpy
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

import pyclust as pc
from pyclust.oracle import cases, check_kmeans, check_kmedoids, conform, judge, replay
from support import column

BLOCKS = [256, 1000, 1024, 4096]
cases_of = cache(cases)


def failures(task, function, family=None, **options):
    """The reasons, one by one. A family's large cases are run too, and only then."""
    chosen = cases_of(task, large=bool(family), **options)
    verdicts = (replay(case, function) for case in chosen if family in (None, case["family"]))
    return (verdict.reason for verdict in verdicts if not verdict)


def is_caught(*arguments, **options):
    """By a wrong answer: an exception would be a fault in the test."""
    return "raised" not in next(failures(*arguments, **options), "raised")


def nearest(x, centers):
    return cdist(x, centers).argmin(1)


def last_nearest(x, centers):
    return len(centers) - 1 - nearest(x, centers[::-1])


def means(x, labels, w, k):
    sums = numpy.zeros((k, x.shape[1]), x.dtype)
    numpy.add.at(sums, labels, x * w[:, None])
    return sums, numpy.bincount(labels, w, k).astype(x.dtype)


def lloyd(points, centers, weights=None, assign=nearest, update=means, stop=None, dtype=float):
    x, centers = numpy.array(points, dtype), numpy.array(centers, dtype)
    w = numpy.array(weights or [1] * len(x), dtype)
    labels = assign(x, centers)
    for _ in range(100):
        sums, sizes = update(x, labels, w, len(centers))
        moved = numpy.where(sizes[:, None] > 0, sums / sizes.clip(1)[:, None], centers)
        new = assign(x, moved)
        if (new == labels).all() or (stop and stop(x, centers, labels, moved, new)):
            return new
        centers, labels = moved, new
    return labels


def own_start(points, k, weights=None, seed=0, distinct=True, **steps):
    rows = numpy.unique(points, axis=0) if distinct else numpy.array(points)
    return lloyd(points, numpy.random.default_rng(seed).permutation(rows)[:k], weights, **steps)


def unassigned_last_block(size):
    def assign(x, centers):
        labels = nearest(x, centers)
        labels[len(x) // size * size or len(x) :] = 0
        return labels

    return {"assign": assign}


def unsummed_last_block(size):
    def update(x, labels, w, k):
        rows = slice(len(x) // size * size or len(x))
        return means(x[rows], labels[rows], w[rows], k)

    return {"update": update}


def lost_offset(size):
    return {"update": lambda x, labels, w, k: means(x, labels[numpy.arange(len(x)) % size], w, k)}


def mean_of_means(size):
    def update(x, labels, w, k):
        chunks = [slice(i, i + size) for i in range(0, len(x), size)]
        parts = [means(x[rows], labels[rows], w[rows], k) for rows in chunks]
        return sum(s / n.clip(1)[:, None] for s, n in parts), sum(n > 0 for _, n in parts)

    return {"update": update}


def counts_in_a_byte(*arguments):
    sums, sizes = means(*arguments)
    return sums, sizes % 256


def few_move(share):
    return lambda x, centers, labels, moved, new: (new != labels).mean() < share


def small_shift(share):
    return lambda x, centers, _, moved, new: ((moved - centers) ** 2).sum() < share * x.var(0).sum()


def small_gain(share):
    def stop(x, centers, labels, moved, new):
        return ((x - moved[new]) ** 2).sum() > (1 - share) * ((x - centers[labels]) ** 2).sum()

    return stop


KMEANS = {"kmeans": lloyd, "kmeans_own_start": own_start}
BLOCK_FAULTS = [unassigned_last_block, unsummed_last_block, lost_offset, mean_of_means]


@pytest.mark.parametrize("task", KMEANS)
@pytest.mark.parametrize("size", BLOCKS)
@pytest.mark.parametrize("fault", BLOCK_FAULTS)
def test_kmeans_faults_in_blocks_are_caught(task, fault, size):
    assert is_caught(task, partial(KMEANS[task], **fault(size)), "many rows")


@pytest.mark.parametrize("task", KMEANS)
@pytest.mark.parametrize(
    ("family", "steps"),
    [
        ("many rows", {"update": counts_in_a_byte}),
        ("many clusters", {"assign": lambda x, centers: nearest(x, centers).astype("uint8")}),
        ("few points move", {"stop": few_move(0.001)}),
    ],
)
def test_other_kmeans_faults_of_size_are_caught(task, family, steps):
    assert is_caught(task, partial(KMEANS[task], **steps), family)


@pytest.mark.parametrize("task", KMEANS)
def test_right_kmeans_passes_the_large_cases(task):
    function = partial(KMEANS[task], assign=last_nearest)
    large = [case for case in cases_of(task, large=True) if "about" in case]
    assert len(large) >= 12 and all(replay(case, function) for case in large)


@pytest.mark.parametrize(
    "options", [{"seed": 1, "weights": True}, {"seed": 2, "precision": "float32"}], ids=str
)
@pytest.mark.parametrize("task", KMEANS)
def test_right_kmeans_passes_with_other_ties_weights_and_precision(task, options):
    function = partial(KMEANS[task], assign=last_nearest, dtype=options.get("precision", float))
    assert not list(failures(task, function, **options))


@pytest.mark.parametrize("task", KMEANS)
def test_kmeans_that_ignores_weights_is_caught(task):
    assert is_caught(task, lambda *arguments: KMEANS[task](*arguments[:2]), seed=1, weights=True)


@pytest.mark.parametrize(
    "function",
    [
        partial(own_start, distinct=False),
        lambda points, k: lloyd(points, points[:k]),
        lambda points, k: own_start(points, min(k, 10)),
        lambda points, k: own_start(points, k + 1),
        lambda points, k: [0] * len(points),
        partial(own_start, stop=few_move(2)),
    ],
    ids=["copies as centres", "first rows", "at most 10", "one more", "one cluster", "one round"],
)
def test_faults_in_the_own_start_are_caught(function):
    assert is_caught("kmeans_own_start", function)


def test_a_poor_start_is_no_fault():
    case = cases_of("kmeans_own_start")[0] | {"points": column(0, 1, 10, 11, 20, 21), "k": 3}
    assert judge(case, [0, 1, 2, 2, 2, 2]) and judge(case, [0, 0, 1, 1, 1, 1])
    assert not judge(case, [0, 1, 1, 2, 2, 2])


def test_a_copy_cannot_make_up_the_number_of_clusters():
    case = cases_of("kmeans_own_start")[0] | {"points": column(0, 0, 8, 9), "k": 3}
    assert "only 3 different points" in judge(case, [0, 1, 2, 2]).reason


@pytest.mark.parametrize(
    "function",
    [
        partial(lloyd, stop=small_shift(1e-3)),
        partial(lloyd, stop=small_gain(1e-3)),
        partial(lloyd, stop=few_move(1e-3)),
        KMeans(tol=1e-3),
    ],
    ids=["shift", "gain", "moved", "scikit-learn"],
)
def test_one_tolerance_covers_each_rule_for_stopping(function):
    families = ("slow convergence", "many rows", "few points move")
    chosen = [x for x in cases_of("kmeans", large=True) if x["family"] in families]
    chosen = [case for case in chosen if len(case["points"]) < 2000]
    answered = [case | {"variants": {"tolerance": 1e-3}} for case in chosen]
    assert not all(replay(case, function) for case in chosen)
    assert all(replay(case, function) for case in answered)


@pytest.mark.parametrize("steps", [{"stop": few_move(2)}, unassigned_last_block(1024)])
def test_a_tolerance_hides_no_gross_fault(steps):
    chosen = [case for case in cases_of("kmeans", large=True) if case["family"] == "many rows"]
    declared = (case | {"variants": {"tolerance": 1e-4}} for case in chosen)
    assert not all(replay(case, partial(lloyd, **steps)) for case in declared)


def test_the_tolerance_is_as_stated():
    # The TSS is 32 / 3, so a cluster of m points may be off by sqrt(32 T / 3 m).
    points, labels = column(0, 0, 4), [0, 0, 1]
    check = partial(check_kmeans, points, labels, variants="tolerance=0.046875")
    assert check([[0.499], [4.707]]) and not check([[0.501], [4]]) and not check([[0], [4.708]])


def test_check_kmeans_takes_weights():
    points, labels = column(0, 4, 7), [0, 0, 1]
    assert check_kmeans(points, labels, [[3], [7]], weights=[1, 3, 1])
    assert "point 1 is 3.5" in check_kmeans(points, labels, weights=[7, 1, 1]).reason
    assert "no weight" in check_kmeans(points, labels, weights=[1, 1, 0]).reason


def test_a_check_refuses_another_checks_variant():
    with pytest.raises(pc.InputError, match="a variant of check_kmeans"):
        check_kmeans(column(0, 1), [0, 1], variants="alternating")


def pam(points, medoids, weights=None, metric="euclidean", counted=None, offered=None, dtype=float):
    """It makes the first medoid's best swap, and of equal swaps the last. Copies are merged."""
    x, rows = numpy.array(points), numpy.arange(len(points))
    w = numpy.array(weights or [1] * len(x)) * (counted(rows) if counted else 1)
    places, first, place_of = numpy.unique(x, axis=0, return_index=True, return_inverse=True)
    d, w = cdist(places, places, metric).astype(dtype), numpy.bincount(place_of, w).astype(dtype)
    chosen, choices = place_of[medoids], place_of[offered(rows) if offered else rows]
    choices = numpy.unique(choices)[::-1]
    while True:
        for j in range(len(chosen)):
            without = d[numpy.delete(chosen, j)].min(0, initial=numpy.inf)
            costs = numpy.minimum(d[choices], without) @ w
            if costs.min() < (d[chosen].min(0) @ w) * (1 - 50 * numpy.finfo(dtype).eps):
                chosen[j] = choices[costs.argmin()]
                break
        else:
            return first[chosen]


def alternating(points, medoids, weights=None, assign=nearest, rounds=99):
    x, w = numpy.array(points), numpy.array(weights or [1] * len(points))
    for _ in range(rounds):
        labels = assign(x, x[medoids])
        clusters = [numpy.flatnonzero(labels == j) for j in range(len(medoids))]
        best = [c[(cdist(x[c], x[c]) @ w[c]).argmin()] if len(c) else 0 for c in clusters]
        if best == medoids:
            break
        medoids = best
    return medoids


def whole_blocks(size):
    return lambda rows: rows < (len(rows) // size * size or len(rows))


@pytest.mark.parametrize("size", BLOCKS)
@pytest.mark.parametrize(
    "fault",
    [
        lambda size: partial(pam, counted=whole_blocks(size)),
        lambda size: partial(pam, offered=whole_blocks(size)),
        lambda size: partial(pam, counted=lambda i: 1 / numpy.bincount(i // size)[i // size]),
        lambda size: lambda *arguments: pam(*arguments) % size,
    ],
    ids=["uncounted last block", "untried last block", "mean of means", "lost offset"],
)
def test_kmedoids_faults_in_blocks_are_caught(fault, size):
    assert is_caught("kmedoids", fault(size), "many rows")


def test_kmedoids_labels_in_a_byte_are_caught():
    (*_, case) = cases_of("kmedoids", large=True)
    case = case | {"variants": {"alternating": True}}
    in_a_byte = partial(alternating, assign=lambda x, c: nearest(x, c).astype("uint8"), rounds=2)
    assert replay(case, alternating) and "raised" not in replay(case, in_a_byte).reason != ""


def test_right_kmedoids_passes_the_large_cases():
    assert not list(failures("kmedoids", pam, "many rows"))
    (*_, case) = cases_of("kmedoids", large=True)
    assert judge(case, range(1, 810, 3)) and not judge(case, [*range(1, 807, 3), 807])


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ({"seed": 1, "weights": True}, {}),
        ({"seed": 2, "precision": "float32"}, {"dtype": "float32"}),
        ({"seed": 3, "metric": "manhattan"}, {"metric": "cityblock"}),
        ({"seed": 4, "metric": "cosine"}, {"metric": "cosine"}),
    ],
    ids=str,
)
def test_right_kmedoids_passes_on_other_terms(options, settings):
    assert not list(failures("kmedoids", partial(pam, **settings), **options))


@pytest.mark.parametrize("metric", ["haversine", "precomputed"])
def test_our_kmedoids_passes_in_other_metrics(metric):
    def ours(points, rows):
        return pc.kmedoids(points, len(rows), init=rows, metric=metric).medoids

    assert not list(failures("kmedoids", ours, metric=metric))


def test_kmedoids_that_ignores_weights_or_the_metric_is_caught():
    assert is_caught("kmedoids", lambda *arguments: pam(*arguments[:2]), seed=1, weights=True)
    assert is_caught("kmedoids", pam, seed=3, metric="manhattan")


@pytest.mark.parametrize("assign", [nearest, last_nearest])
def test_alternating_passes_once_it_is_declared(assign):
    function = partial(alternating, assign=assign)
    assert not list(failures("kmedoids", function, variants="alternating", weights=True))


def test_alternating_is_named():
    others = {case["family"] for case in cases_of("kmedoids")} - {"plain"}
    (failure,) = conform("kmedoids", alternating, seconds=0, skip=others).failures
    assert failure.reason.endswith("would pass with the variant alternating")


def test_alternating_must_still_converge():
    function = partial(alternating, rounds=1)
    assert is_caught("kmedoids", function, variants="alternating", weights=True)


@pytest.mark.parametrize("seed", range(3))
def test_check_kmedoids_agrees_with_trying_every_swap(seed):
    rng = numpy.random.default_rng(seed)
    points, weights = rng.integers(0, 4, (8, 2)), rng.integers(0, 4, 8)
    d = cdist(points, points, "cityblock")
    costs = {rows: d[list(rows)].min(0) @ weights for rows in combinations(range(8), 3)}
    for rows, cost in costs.items():
        least = min(costs[other] for other in costs if len({*rows, *other}) <= 4)
        verdict = check_kmedoids(points, rows, metric="manhattan", weights=weights)
        assert verdict.ok == (least == cost)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("kmeans", partial(lloyd, assign=last_nearest)),
        ("kmeans_own_start", partial(own_start, seed=5)),
        ("kmedoids", pam),
    ],
)
def test_other_code_gives_the_stored_answers(task, function):
    stored = cases(task, answers=True, weights=True)
    assert len(stored) >= 10
    for case in stored:
        start = case.get("centers") or case.get("medoids") or case["k"]
        found = function(case["points"], start, case["weights"]).tolist()
        order = list(dict.fromkeys(found))
        in_form = sorted(found) if task == "kmedoids" else list(map(order.index, found))
        assert in_form == case["answer"]


def test_a_row_of_weight_0_need_not_be_a_medoid():
    points = [[0, 0], [2, 0], [1, 2], [1, 0.6]]  # the last would serve the other three best
    assert check_kmedoids(points, [0], weights=[1, 1, 1, 0])
    assert not check_kmedoids(points, [0], weights=[1, 1, 1, 0.01])
