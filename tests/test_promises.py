"""The promises that hold across all the methods of the catalogue."""

import pytest
from hypothesis import given, settings, strategies as st

from pyclust.catalogue import METHODS
from support import arguments_for, labels_from, partition, points_and_k

VARIANTS = [(name, {}) for name in METHODS] + [
    ("gaussian_mixture", {"noise": True}),
    ("agnes", {"linkage": "ward"}),
    ("agnes", {"linkage": "single"}),
]


def labels(name, options, points, k, unit=1):
    method = METHODS[name]
    return labels_from(method.load()(**arguments_for(method, points, k, unit), **options), k, unit)


@pytest.mark.parametrize(("name", "options"), [v for v in VARIANTS if METHODS[v[0]].order_free])
@settings(max_examples=settings().max_examples // 3)
@given(points_and_k(), st.randoms())
def test_row_order_does_not_change_the_partition(name, options, case, random):
    (points, k), shuffled = case, random.sample(case[0], len(case[0]))
    expected = partition(points, labels(name, options, points, k))
    assert partition(shuffled, labels(name, options, shuffled, k)) == expected


@pytest.mark.parametrize(("name", "options"), VARIANTS)
@settings(max_examples=settings().max_examples // 3)
@given(points_and_k(), st.integers(-700, 400))
def test_a_power_of_two_does_not_change_the_labels(name, options, case, power):
    (points, k), unit = case, 2.0**power
    scaled = [[x * unit for x in point] for point in points]
    assert labels(name, options, scaled, k, unit) == labels(name, options, points, k)
