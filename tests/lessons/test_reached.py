"""The library really runs the lessons."""

import ast
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings

import pyclust as pc
from pyclust.catalogue import METHODS
from pyclust.dissimilarity.metrics import NAMED
from pyclust.hierarchy.agnes import LINKAGES
from support import HALVES, LESSONS, SIX, arguments_for, blobs, column, labels_from, points_and_k

POINTS = [(x, 1 + x * x % 5) for x in SIX]
EMPTYING = [(9, "a"), (1, "a"), (5, "a"), (9, "b"), (None, "a")]  # a cluster of it empties
ROWS = [(1, "a", 2, "x"), (3, "b", 20, "y"), (None, "a", 200, "x"), (9, "b", 21, "x")]


def public_calls():
    for method in METHODS.values():
        labels_from(method.load()(**arguments_for(method, POINTS, 2)), 2)
    pc.kmeans(POINTS, 2, init=[(0, 0), (0, 0)])
    pc.kmeans(blobs(60, 2, 1)[0], 3)
    pc.kmeans(POINTS, 2).update(POINTS)
    pc.bisecting_kmeans(POINTS, 2).predict(POINTS)
    pc.kprototypes(ROWS, 2)
    pc.kprototypes(EMPTYING, 3)
    pc.dense_grid(POINTS, 5, 1)
    pc.mean_shift(POINTS, 2, "gaussian")
    pc.spectral(POINTS, 1, neighbors=1)
    pc.spectral(column(*range(12)), 2, neighbors=1)
    pc.constrained_kmeans(POINTS, 2, cannot_link=[(0, 1), (1, 2)])
    pc.constrained_kmeans(POINTS[1:], 2, min_size=2, max_size=3, must_link=[(0, 4)])
    pc.constrained_kmeans(POINTS, 3, max_size=2)
    pc.birch(blobs(600, 2, 3)[0], 3)
    pc.clique([(x, x, x) for x in SIX], 3, 2)
    pc.diana(POINTS, split="farthest-pair")
    for linkage in set(LINKAGES) - {"weighted", "median"}:
        pc.cluster_distance(POINTS[:2], POINTS[2:], linkage)
    for function in [*NAMED.values(), pc.cosine_similarity, partial(pc.minkowski, p=3)]:
        if not isinstance(function, type):
            function((0, 1), (1, 0))
    pc.edit_distance([[1]], [[2]])
    pc.Mahalanobis(POINTS)(*POINTS[:2])
    pc.Gower(ROWS, kinds=[pc.Ratio("rank"), pc.Ordinal(), pc.Ratio(), None])(*ROWS[:2])
    pc.MinkovDM(ROWS[:2], [0, 1])(*ROWS[:2])
    pc.vdm("aab", [0, 1, 1], "a", "b")
    pc.one_hot("ab")
    pc.standardize(POINTS)
    for index in pc.jaccard_index, pc.fowlkes_mallows, pc.rand_index, pc.adjusted_rand, pc.purity:
        index(HALVES, "aabbcc")
    for index in pc.normalized_mutual_info, pc.adjusted_mutual_info, pc.bcubed:
        index(HALVES, "aabbcc")
    for index in pc.sse, pc.calinski_harabasz, pc.davies_bouldin, pc.silhouette, pc.dunn, pc.dbcv:
        index(POINTS, HALVES)
    pc.cophenetic_correlation(pc.agnes(POINTS), POINTS)
    pc.knee(pc.k_distances(POINTS, 2))
    pc.hopkins(POINTS)
    for by in "gap", "bic", "elbow":
        pc.choose_k(column(*SIX), [1, 2, 3], by=by, restarts=1)
    pc.optics(POINTS, 2).cut(xi=0.1)


def functions_run_by(call):
    """The file and the name of each."""
    seen, before = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: seen.add(frame.f_code))
    try:
        call()
    finally:
        sys.setprofile(before)
    return {(Path(code.co_filename).resolve(), code.co_name) for code in seen}


def test_public_calls_reach_every_function():
    defined = {
        (path, node.name)
        for path in LESSONS
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
    }
    assert defined - functions_run_by(public_calls) == set()


WATCHED = [method for method in METHODS.values() if method.steps]
LOOPS = {  # the lessons' generators
    (path, node.name)
    for path in LESSONS
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
    if isinstance(node, ast.FunctionDef) and path.stem != "kmeans_plus_plus"
    if any(isinstance(part, ast.Yield | ast.YieldFrom) for part in ast.walk(node))
}


@pytest.mark.parametrize("method", WATCHED, ids=lambda method: method.name)
def test_steps_run_a_lessons_loop(method):
    arguments = arguments_for(method, blobs(50, 2, 3)[0], 3)
    run = functions_run_by(lambda: list(method.load("_steps")(**arguments)))
    assert LOOPS & run


@pytest.mark.parametrize("method", WATCHED, ids=lambda method: method.name)
@settings(max_examples=settings().max_examples // 4)
@given(points_and_k(least=2))
def test_steps_end_on_the_result(method, case):
    arguments = arguments_for(method, *case)
    result, steps = method.load()(**arguments), list(method.load("_steps")(**arguments))
    if isinstance(result, pc.Tree):
        merges = steps if method.name == "agnes" else steps[::-1]
        assert [step.height for step in merges] == [merge.height for merge in result.merges]
        assert all(step.labels == result.cut(k=max(step.labels) + 1) for step in steps)
    elif method.name == "lvq":  # whose steps number the prototypes as they started
        assert sorted(steps[-1].prototypes) == sorted(result.prototypes)
    elif method.name == "optics":  # whose steps have one row's reachability each
        assert [(step.row, step.reachability) for step in steps] == [
            (row, result.reachability[row]) for row in result.order
        ]
    elif not steps:
        assert set(result.labels) == {pc.NOISE}
    else:
        shared = set(steps[-1]._fields) & set(vars(result))
        assert all(getattr(steps[-1], name) == getattr(result, name) for name in shared)
