"""A DistanceMatrix forgives the rounding of 32-bit floats, and nothing more."""

import numpy
import pytest

from pyclust import DistanceMatrix, InputError

UNITS = [1, 1e-20, 1e9]


def distances(name, dtype):
    points = (2 + numpy.random.default_rng(5).normal(size=(20, 40))).astype(dtype)
    points[7] = points[3]
    squares, products = (points**2).sum(axis=1), points @ points.T.copy()
    if name == "cosine":
        return 1 - products / numpy.sqrt(squares) / numpy.sqrt(squares)[:, None]
    return numpy.sqrt(abs(squares[:, None] - 2 * products + squares))


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("name", ["cosine", "euclidean"])
def test_rounding_is_forgiven(name, unit):
    matrix = DistanceMatrix(distances(name, "float32") * unit)
    assert matrix[0, 1] == pytest.approx(distances(name, "float64")[0, 1] * unit, 1e-4, abs=0)


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize(
    ("square", "message"),
    [
        ([[0, 4, 5], [4, 0.05, 3], [5, 3, 0]], "diagonal"),
        ([[0, 4, 5], [4.004, 0, 3], [5, 3, 0]], "not symmetric"),
        ([[0, -0.004, 5], [-0.004, 0, 3], [5, 3, 0]], "negative"),
        ([[0, 1e9, 1e9], [1e9, 0, 3], [1e9, 4, 0]], "not symmetric"),  # beside a far item
    ],
)
def test_a_real_fault_is_refused(square, message, unit):
    with pytest.raises(InputError, match=message):
        DistanceMatrix(numpy.array(square) * unit)
