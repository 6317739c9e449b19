"""Regularisation, and the matrix that keeps only its diagonal."""

from math import tau

import numpy
import pytest

from pyclust import InputError, gaussian_mixture
from pyclust.model.shapes import SHAPES
from pyclust.neighbors.diagonal import Diagonal
from support import close, column


@pytest.mark.parametrize("shape", SHAPES)
def test_a_rounded_columns_variance_has_a_floor(shape):
    points = column(0, 5, 10) * 4
    result = gaussian_mixture(points, 3, covariance=shape, max_iter=1)
    assert result.covariances == close([[[5**2 / tau]]] * 3)


def test_a_narrow_component_gains_a_share_of_the_median_variance():
    points = column(-1, 1, 990, 1010, 4900, 5100)  # The variances are 1, 100 and 10,000.
    points = [(x + offset,) for (x,) in points for offset in (-0.5, 0.5)]  # This adds 0.25.
    result = gaussian_mixture(points, 3, regularization=0.1)
    assert result.covariances == close([[[1.25 + 10.025]], [[110.275]], [[11000.275]]], 1e-9)


def test_a_slice_of_a_diagonal_is_some_of_its_rows():
    assert Diagonal([1.0, 2.0, 3.0])[1:] == numpy.diag([1.0, 2.0, 3.0])[1:].tolist()


def tilted_rounded_rows():
    """Whole numbers. The third column is the sum of the first two, so they explain all of it."""
    return [(x, y, x + y) for x in range(6) for y in range(x, x + 5)]


@pytest.mark.parametrize("xp", [None, numpy])
def test_the_floor_applies_to_what_the_earlier_columns_leave_unexplained(xp):
    fit = gaussian_mixture(tilted_rounded_rows(), 1, restarts=1, xp=xp)
    unexplained = numpy.linalg.cholesky(fit.covariances[0]).diagonal() ** 2
    assert unexplained == close([35 / 12, 2, 1 / tau], rel=1e-4)


@pytest.mark.parametrize("share", [0.1, 0.3, 0.7, 0.9])
def test_arrays_do_not_take_a_rounding_error_for_a_variance(share):
    rows = [(x, y, share * z) for x, y, z in tilted_rounded_rows()]
    with pytest.raises(InputError, match="collapsed"):
        gaussian_mixture(rows, 1, regularization=0, max_iter=1, xp=numpy)
