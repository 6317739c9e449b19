"""What PyTorch and JAX need. Stand-ins play their parts, so that the tests run without them."""

from types import ModuleType, SimpleNamespace

import numpy
import pytest

import pyclust as pc
from pyclust.arrays.namespaces import working_namespace
from pyclust.neighbors.inputs import as_space, point_space

POINTS = numpy.array([[0.0], [1.0], [10.0], [11.0]])

JAX = ModuleType("jax.numpy")
JAX.__getattr__ = lambda name: getattr(numpy, name)


class OnDevice:
    ndim = 2

    def __init__(self, platform, rows):
        self.device = SimpleNamespace(platform=platform)
        self.rows = rows

    def __len__(self):
        return self.rows


class Recording:
    """Like a tensor with requires_grad=True: only its detached form may be worked on."""

    shape = POINTS.shape
    dtype = POINTS.dtype

    def detach(self):
        return POINTS

    def __array__(self, *arguments, **options):
        raise AssertionError("the tensor was not detached")


def test_a_tensor_is_detached():
    assert pc.kmeans(Recording(), 2, xp=numpy).labels == [0, 0, 1, 1]


def test_pytorch_records_nothing():
    torch = pytest.importorskip("torch")
    xp = pytest.importorskip("array_api_compat.torch")
    space = point_space(torch.tensor(POINTS, requires_grad=True), xp)
    assert not space.points.requires_grad


@pytest.mark.parametrize("space_of", [point_space, lambda x, xp: as_space(x, "manhattan", xp)])
def test_numpy_does_the_work_of_jax(space_of):
    assert space_of(POINTS, JAX).xp is numpy


@pytest.mark.parametrize(
    ("platform", "rows", "expected"),
    [("cpu", 1_000_000, numpy), ("gpu", 9_999, numpy), ("gpu", 10_000, JAX)],
)
def test_jax_keeps_only_a_large_array_on_an_accelerator(platform, rows, expected):
    assert working_namespace(JAX, OnDevice(platform, rows)) is expected
