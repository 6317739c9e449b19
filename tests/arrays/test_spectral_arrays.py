"""Spectral clustering gives on arrays what it gives on lists."""

import pytest

import pyclust as pc
from support import T, blobs, close

POINTS = blobs(40, 2, 3, spread=3)[0]
CASES = {
    "timestamps": [(T + x, y) for x, y in POINTS],
    "tiny units": [(x * 1e-200, y * 1e-200) for x, y in POINTS],
    "copies": [(round(x / 2), round(y / 2)) for x, y in POINTS],
    "ties and a repeated eigenvalue": [(x, y) for x in range(6) for y in range(6)],
    "copies of far rows": [(x,) for x in [*range(40), *[1e4, 1e4 + 1, 1e4 + 3] * 2, -500, -500]],
    "more pieces than k": [(x, 99 * y**2) for x in range(6) for y in range(4)],
}


@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_that_on_lists(name, xp):
    found = pc.spectral(xp.asarray(CASES[name], dtype=xp.float64), 2, neighbors=5, xp=xp)
    expected = pc.spectral(CASES[name], 2, neighbors=5)
    assert found.labels == expected.labels
    assert found.eigenvalues == close(expected.eigenvalues, abs=1e-12)
    assert found.embedding == close(expected.embedding, abs=1e-5)
