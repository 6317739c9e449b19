"""The lessons spectral and eigenvectors against NumPy, and the library against the lessons."""

from math import cos, pi, sin

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist

import pyclust as pc
from pyclust.core.labels import renumber
from pyclust.lessons import eigenvectors, spectral as lesson
from pyclust.lessons.kmeans import kmeans
from support import HALVES, STAMPS, TIED, blobs, close, column, point_lists

BOTH_FORMS = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])
FEW = settings(max_examples=settings().max_examples // 4)
VERY_FEW = settings(max_examples=2)
SEEDS = st.integers(0, 1000)


def matrix_with(values, seed):
    """A symmetric matrix that has these eigenvalues, and random eigenvectors."""
    noise = numpy.random.default_rng(seed).normal(size=(len(values), len(values)))
    axes = numpy.linalg.qr(noise).Q
    return axes @ numpy.diag(values) @ axes.T


def lowest_by_numpy(matrix, count):
    """An eigensolver for inputs on which power iteration would be slow."""
    return numpy.linalg.eigh(matrix).eigenvectors.T[:count].tolist()


def lesson_labels(points, k, neighbors):
    return renumber(lesson.spectral(points, k, neighbors, eigenvectors.lowest_eigenvectors, kmeans))


def lesson_weights(points, neighbors):
    return numpy.array(lesson.similarity_graph(cdist(points, points).tolist(), neighbors))


# The lesson on eigenvectors


@FEW
@given(st.lists(st.integers(-3, 3), min_size=1, max_size=6), SEEDS)
def test_power_iteration_finds_repeated_negative_and_zero_eigenvalues(values, seed):
    matrix = matrix_with(values, seed)
    vectors = numpy.array(eigenvectors.lowest_eigenvectors(matrix.tolist(), len(values)))
    assert vectors @ vectors.T == close(numpy.eye(len(values)), abs=1e-9)
    assert vectors @ matrix @ vectors.T == close(numpy.diag(sorted(values)), abs=1e-8)


def test_each_search_has_a_start_of_its_own():
    """With one start for all, nothing of it would be left after the first of these vectors."""
    vectors = numpy.array(eigenvectors.lowest_eigenvectors(numpy.eye(4).tolist(), 4))
    assert vectors @ vectors.T == close(numpy.eye(4), abs=1e-12)


def test_power_iteration_does_not_depend_on_the_units():
    (vector,) = eigenvectors.lowest_eigenvectors([[2e-20, 1e-20], [1e-20, 2e-20]], 1)
    assert vector[0] == close(-vector[1], rel=1e-9)


# The lesson on spectral clustering


def test_the_weights_are_those_worked_by_hand():
    # The reaches are 1, 1, 2 and 97. Only the first two items choose each other.
    mutual = numpy.exp(-3)
    one_sided = numpy.exp(-3 * 2**2 / (1 * 2)) / 2
    faintest = 0.001 / 2
    expected = numpy.diag([mutual, one_sided, faintest], k=1)
    assert lesson_weights(column(0, 1, 3, 100), 1) == close(expected + expected.T)


def test_the_normalised_laplacian_is_scipys():
    w = lesson_weights(blobs(12, 2, 2)[0], 3)
    assert lesson.normalized_laplacian(w.tolist()) == close(csgraph.laplacian(w, normed=True))


def test_the_start_has_a_centre_in_each_tight_group():
    assert lesson.spread_centers(column(0, 1, 10, 11, 29, 30), 3) == [[0], [30], [11]]


def test_the_other_two_lessons_fit_as_they_are():
    inner = [(cos(i * pi / 5), sin(i * pi / 5)) for i in range(10)]
    outer = [(4 * cos(i * pi / 10), 4 * sin(i * pi / 10)) for i in range(20)]
    assert lesson_labels(inner + outer, 2, 2) == [0] * 10 + [1] * 20


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (STAMPS, HALVES),
        (STAMPS * 2, HALVES * 2),
        (column(0, 0, 0, 0, 0, 1, 9, 9, 9, 9, 9), [0] * 6 + [1] * 5),
        ([*column(0, 1, 2, 3, 20, 21, 22, 23), [1e9]], [0] * 4 + [1] * 5),
    ],
    ids=["timestamps", "copies", "more copies than neighbours", "an outlier"],
)
def test_the_lesson_is_right_on_ordinary_input(points, expected):
    assert lesson_labels(points, 2, 3) == expected


# The library against the lessons


def check_the_embedding(points, k, neighbors, xp):
    """An eigenvalue may be repeated, so we check the lesson's equation and not its very vectors."""
    result = pc.spectral(points, k, metric="euclidean", neighbors=neighbors, xp=xp)
    distinct = sorted(set(points))
    copies = [points.count(point) for point in distinct]
    w = lesson_weights(distinct, neighbors) * numpy.outer(copies, copies)
    matrix = numpy.array(lesson.normalized_laplacian(w.tolist()))
    assert result.eigenvalues == close(numpy.linalg.eigvalsh(matrix)[:k], abs=1e-9)

    embedding = numpy.array([result.embedding[points.index(point)] for point in distinct])
    vectors = embedding.T * numpy.sqrt(w.sum(0))
    assert lesson.embedding(w.tolist(), vectors.tolist()) == close(embedding, abs=1e-12)
    assert abs(vectors @ matrix - numpy.diag(result.eigenvalues) @ vectors).max() < 1e-5
    assert vectors @ vectors.T == close(numpy.eye(k), abs=1e-9)


@BOTH_FORMS
@FEW
@given(
    point_lists(least=2, most=12, cells=TIED), st.integers(1, 4), st.integers(1, 4), st.booleans()
)
def test_the_embedding_of_tiny_inputs(xp, points, k, neighbors, with_copies):
    points = list(dict.fromkeys([*points, (5.0,) * len(points[0])]))
    k = min(k, len(points))
    if with_copies:
        points *= 2  # With every row copied alike, no far row is cut off.
    check_the_embedding(points, k, neighbors, xp)


@BOTH_FORMS
@VERY_FEW
@given(SEEDS)
def test_the_embedding_of_hundreds_of_rows(xp, seed):
    points = blobs(200, 3, 3, seed, spread=4)[0]
    check_the_embedding(points + points[:5], 4, 10, xp)


@BOTH_FORMS
@VERY_FEW
@given(SEEDS)
def test_the_labels_of_hundreds_of_rows(xp, seed):
    """Each group is smaller than a neighbourhood, so links join the groups."""
    noise = numpy.random.default_rng(seed).normal(size=(200, 2))
    points = [(x + 20 * (i % 4), y) for i, (x, y) in enumerate(noise.tolist())]
    expected = lesson.spectral(points, 4, 52, lowest_by_numpy, kmeans)
    assert pc.spectral(points, 4, neighbors=52, xp=xp).labels == renumber(expected)
