"""A method on arrays holds one square of distances, and lets go of it when it ends."""

import gc
import tracemalloc

import numpy
import pytest

import pyclust as pc

ROWS = 1500
SQUARE = 8 * ROWS**2  # bytes
POINTS = numpy.random.default_rng(0).normal(size=(ROWS, 3))


def bytes_left_and_peak(call):
    """Measured with the collector off, since it may not run for a long time."""
    gc.disable()
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize(
    "method",
    [
        lambda points: pc.kmedoids(points, 3, xp=numpy),
        lambda points: pc.agnes(points, "average", xp=numpy),
        lambda points: pc.diana(points, xp=numpy),
    ],
    ids=["kmedoids", "agnes", "diana"],
)
def test_the_square_is_freed_when_the_call_ends(method):
    method(POINTS[:50])  # This imports the modules.
    left, _ = bytes_left_and_peak(lambda: method(POINTS))
    assert left < SQUARE / 4


def test_a_copied_row_needs_no_second_square():
    with_copy = numpy.concatenate([POINTS[:1], POINTS])
    _, plain_peak = bytes_left_and_peak(lambda: pc.pairwise(POINTS, xp=numpy))
    _, peak = bytes_left_and_peak(lambda: pc.pairwise(with_copy, xp=numpy))
    assert peak < plain_peak + SQUARE / 4
