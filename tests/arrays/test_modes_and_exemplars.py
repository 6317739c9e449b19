"""Mean shift and affinity propagation give the same answers on arrays as on lists."""

from itertools import product

import pytest

import pyclust as pc
from support import T, blobs, close

POINTS = blobs(24, 2, 3, seed=1, spread=0.7)[0]
CASES = {
    "timestamps": [(T + x, y) for x, y in POINTS],
    "tiny units": [(x * 1e-200, y * 1e-200) for x, y in POINTS],
    "an outlier": [(-1e12, 0), *POINTS],
    "copies": POINTS[:8] * 3 + POINTS[:1] * 9,
    "ties": [(x / 10, y / 10) for x, y in product([0, 1, 2, 7, 8, 9], range(3))],
}


@pytest.mark.parametrize("kernel", ["flat", "gaussian"])
@pytest.mark.parametrize("case", CASES)
def test_mean_shift(case, kernel, xp):
    h = {"tiny units": 2e-200, "ties": 0.2}.get(case, 2)
    plain, fast = (pc.mean_shift(CASES[case], h, kernel, xp=space) for space in (None, xp))
    assert fast.labels == plain.labels == fast.predict(CASES[case])
    assert fast.centers == close(plain.centers, abs=1e-9 * plain.bandwidth, rel=1e-15)


def test_the_default_bandwidth(xp):
    ties = CASES["ties"]
    assert pc.mean_shift(ties, xp=xp).bandwidth == pc.mean_shift(ties).bandwidth


@pytest.mark.parametrize("case", CASES)
def test_affinity_propagation(case, xp):
    plain, fast = (pc.affinity_propagation(CASES[case], xp=space) for space in (None, xp))
    assert (fast.labels, fast.exemplars) == (plain.labels, plain.exemplars)


def test_the_rounds_are_the_same_in_many_strips(xp, monkeypatch):
    monkeypatch.setattr("pyclust.arrays.space.CPU_CELLS", 1600)
    options = {"metric": "precomputed", "max_iter": 12}
    square = pc.pairwise(POINTS, metric="manhattan").tolist()
    plain, fast = (pc.affinity_propagation_steps(square, xp=x, **options) for x in (None, xp))
    for step, expected in zip(fast, plain, strict=True):
        assert step._replace(evidence=None) == expected._replace(evidence=None)
        assert step.evidence == close(expected.evidence, abs=1e-9)  # sums in another order
