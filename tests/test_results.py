"""Results and errors are plain data."""

import copy
import pickle
from functools import partial

import numpy
import pytest

import pyclust as pc
from pyclust.catalogue import METHODS
from pyclust.dissimilarity.metrics import NAMED
from support import arguments_for, blobs

POINTS = blobs(40, 2, 2)[0]
BITS = [[int(x > limit) for x in point for limit in (-5, 0, 5)] for point in POINTS]
COPIERS = {"pickle": lambda x: pickle.loads(pickle.dumps(x)), "deepcopy": copy.deepcopy}
OWN = [pc.manhattan, partial(pc.minkowski, p=3), pc.MinkovDM(POINTS, [0, 1] * 20), pc.Gower(POINTS)]


def calls():
    for name, method in METHODS.items():
        yield pytest.param(method, POINTS, {}, id=name)
        if "xp" in method.options.split():
            yield pytest.param(method, numpy.array(POINTS), {"xp": numpy}, id=f"{name}-xp")
        for metric in [*NAMED, *OWN] if method.takes == "items" else []:
            data = BITS if "binary" in str(metric) else POINTS
            label = metric if isinstance(metric, str) else f"own{OWN.index(metric)}"
            yield pytest.param(method, data, {"metric": metric}, id=f"{name}-{label}")


@pytest.mark.parametrize("how", COPIERS)
@pytest.mark.parametrize(("method", "data", "options"), list(calls()))
def test_a_copy_is_equal_and_predicts_alike(method, data, options, how):
    result = method.load()(**arguments_for(method, data, 2), **options)
    again = COPIERS[how](result)
    assert again == result
    if hasattr(result, "predict"):
        assert again.predict(data) == result.predict(data)


@pytest.mark.parametrize(
    "fit", [partial(pc.kmedoids, k=2), partial(pc.dbscan, eps=1, min_points=3)]
)
def test_a_result_from_a_matrix_does_not_keep_it(fit):
    matrix = pc.pairwise(blobs(200, 2, 2)[0])
    stored = pickle.dumps(result := fit(matrix))
    assert pickle.loads(stored).predict(matrix.tolist()) == result.labels
    assert len(stored) < len(pickle.dumps(matrix)) / 50


@pytest.mark.parametrize("fit", [partial(pc.clara, metric="gower"), pc.kprototypes, pc.kmeans])
def test_a_result_does_not_keep_the_table(fit):
    points = blobs(1000, 5, 2)[0]
    assert len(pickle.dumps(fit(points, 2))) < len(pickle.dumps(points)) / 8


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_result_prints_briefly(method):
    text = repr(method.load()(**arguments_for(method, blobs(300, 2, 2)[0], 2)))
    assert text.startswith(f"{method.result}(") and len(text) < 1500


@pytest.mark.parametrize(
    ("call", "row", "column"),
    [
        (lambda: pc.kmeans([[1, 2], [3, 4], [5, None]], 1), 2, 1),
        (lambda: pc.kmeans(numpy.array([[1, 2], [numpy.nan, 4]]), 1, xp=numpy), 1, 0),
        (lambda: pc.dbscan([[1, 2], [3, "a"]], 1, 1), 1, 1),
        (lambda: pc.kprototypes([["a", 1], ["b", 2], ["c", "x"]], 1), 2, 1),
        (lambda: pc.pairwise([[1, 2], [0, 0]], metric="cosine"), 1, None),
        (lambda: pc.Mahalanobis([[1, 5], [2, 5], [4, 5]]), None, 1),
        (lambda: pc.kmeans([[1]], 0), None, None),
    ],
)
def test_an_error_carries_its_row_and_column(call, row, column):
    with pytest.raises(pc.InputError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.row, error.column, str(error)) == (row, column, str(caught.value))
