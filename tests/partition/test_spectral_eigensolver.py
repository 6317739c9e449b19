"""The parts of spectral clustering's eigensolver, against dense algebra and the lesson."""

from itertools import islice

import numpy
import pytest
from hypothesis import given, settings, strategies as st
from scipy.sparse.csgraph import connected_components

import pyclust as pc
from pyclust.lessons import eigenvectors
from pyclust.neighbors.inputs import point_space
from pyclust.partition.spectral import tridiagonal
from pyclust.partition.spectral.coarse import coarsened, piece_numbers
from pyclust.partition.spectral.lobpcg import Problem, lobpcg
from pyclust.partition.spectral.steps import steps_for

BOTH_FORMS = pytest.mark.parametrize("xp", [None, numpy], ids=["lists", "arrays"])
FEW = settings(max_examples=settings().max_examples // 4)
SEEDS = st.integers(0, 1000)
SPECTRA = st.lists(st.sampled_from([0, 0.5, 1, 1.5, 2]), min_size=2, max_size=12)


def matrix_with(values, seed):
    """A symmetric matrix that has these eigenvalues, and random eigenvectors."""
    noise = numpy.random.default_rng(seed).normal(size=(len(values), len(values)))
    axes = numpy.linalg.qr(noise).Q
    return axes @ numpy.diag(values) @ axes.T


def search(matrix, count, xp, most_rounds):
    """The values and vectors that LOBPCG finds with no preconditioner. It must end in time."""
    steps = steps_for(point_space([[0]], xp))

    def times(block):
        return steps.block((numpy.array(steps.as_lists(block)) @ matrix).tolist())

    problem = Problem(
        matrix=times,
        preconditioner=lambda block: block,
        known_part=lambda block: steps.plus(block, -1, block),
        scales=[1.0] * len(matrix),
    )
    start = numpy.random.default_rng(0).normal(size=(count + 1, len(matrix)))
    rounds = lobpcg(steps, problem, steps.block(start.tolist()), count, accuracy=1e-14)
    values, vectors = list(islice(rounds, most_rounds))[-1]
    assert next(rounds, None) is None
    return values[:count], numpy.array(steps.as_lists(vectors))[:count]


def check_against_the_lesson(values, seed, xp):
    matrix = matrix_with(values, seed)
    lesson_vectors = eigenvectors.lowest_eigenvectors(matrix.tolist(), 2)
    expected = [eigenvectors.eigenvalue(matrix.tolist(), v) for v in lesson_vectors]
    found, vectors = search(matrix, 2, xp, most_rounds=40)
    assert abs(numpy.array(found) - expected).max() < 1e-9
    assert abs(vectors @ matrix - numpy.diag(expected) @ vectors).max() < 1e-6


@BOTH_FORMS
@FEW
@given(SPECTRA, SEEDS)
def test_the_eigensolver_on_tiny_matrices(xp, values, seed):
    check_against_the_lesson(values, seed, xp)


@BOTH_FORMS
def test_the_eigensolver_on_a_large_matrix(xp):
    check_against_the_lesson([0, 0.6, *numpy.linspace(1.7, 2, 118)], 0, xp)


def test_more_close_eigenvalues_than_the_block_holds():
    values = [0.5 + 1e-6 * i for i in range(8)] + [1 + i / 50 for i in range(50)]
    found, _ = search(numpy.diag(values), 2, numpy, most_rounds=100)
    assert abs(numpy.array(found) - values[:2]).max() < 1e-12


@FEW
@given(SPECTRA, SEEDS, st.booleans())
def test_the_qr_algorithm_finds_every_eigenpair(values, seed, is_diagonal):
    matrix = numpy.diag(values) if is_diagonal else matrix_with(values, seed)
    found, vectors = map(numpy.array, tridiagonal.eigenpairs(matrix.tolist()))
    assert abs(found - sorted(values)).max() < 1e-13
    assert abs(vectors.T @ numpy.diag(found) @ vectors - matrix).max() < 1e-13
    assert abs(vectors @ vectors.T - numpy.eye(len(values))).max() < 1e-13


def test_the_qr_algorithm_ends_if_an_entry_is_too_small_to_change_the_diagonal():
    assert tridiagonal.eigenpairs([[1.5, 1.05e-16], [1.05e-16, 1.5]])[0] == [1.5, 1.5]


@BOTH_FORMS
@FEW
@given(st.integers(1, 60), SEEDS)
def test_the_coarsest_vertices_are_the_pieces(xp, size, seed):
    draws = numpy.random.default_rng(seed)
    w = numpy.triu(draws.integers(1, 9, (size, size)) * (draws.random((size, size)) < 2 / size), 1)
    w += w.T
    weights = [{j: float(x) for j, x in enumerate(row) if x} for row in w]
    links = steps_for(point_space([[0]], xp)).links(weights)
    assert piece_numbers(coarsened(links)) == connected_components(w)[1].tolist()


def rounds_on_a_chain(length, xp):
    points = numpy.random.default_rng(0).random((length, 2)) * (length / 20, 1)
    return len(list(islice(pc.spectral_steps(points, 2, xp=xp), 40)))


@pytest.mark.parametrize(("xp", "length"), [(None, 300), (numpy, 300), (numpy, 3000)])
def test_a_long_thin_graph_takes_few_rounds(xp, length):
    """A wrong multigrid cycle would only make the search slower, so no eigenvalue would show it."""
    assert rounds_on_a_chain(length, xp) <= 22


@BOTH_FORMS
def test_groups_that_are_almost_pieces_do_not_hide_the_other_eigenvalues(xp):
    groups = numpy.arange(60) // 20
    w = numpy.random.default_rng(0).random((60, 60)) ** 8
    w = (w + w.T) * numpy.where(groups[:, None] == groups, 1, 1e-40) * (1 - numpy.eye(60))
    laplacian = numpy.eye(60) - w / numpy.sqrt(numpy.outer(w.sum(0), w.sum(0)))
    found = pc.spectral(w, 5, metric="similarity", xp=xp).eigenvalues
    assert abs(found - numpy.linalg.eigvalsh(laplacian)[:5]).max() < 1e-8


@BOTH_FORMS
def test_the_coordinates_of_outliers_are_as_accurate_as_the_others(xp):
    """The last three rows have almost no weight in the eigenvectors."""
    w = numpy.random.default_rng(0).random((60, 60)) ** 8
    faintness = numpy.array([1] * 57 + [1e-5] * 3)
    w = (w + w.T) * numpy.outer(faintness, faintness) * (1 - numpy.eye(60))
    result = pc.spectral(w, 2, metric="similarity", xp=xp)
    f = numpy.array(result.embedding)[:, 1]
    means_of_neighbors = w @ f / w.sum(0)
    assert abs(f - means_of_neighbors - result.eigenvalues[1] * f).max() < 1e-5 * abs(f).max()
