"""Both forms of Lloyd's loop on arrays, for small and for large tables, held to the lesson."""

from itertools import islice

import numpy
import pytest

from pyclust.lessons import kmeans as lesson
from pyclust.neighbors.inputs import point_space
from pyclust.partition.kmeans import array_table
from pyclust.partition.kmeans.steps import rounds_on, steps_for
from support import T, blobs, close

PLAIN = numpy.array(blobs(60, 2, 4, spread=3)[0])
TABLES = {
    "plain": PLAIN,
    "timestamps": PLAIN + T,
    "far groups": PLAIN + T * (numpy.arange(60) % 2)[:, None],
    "ties": numpy.array([(x, y) for x in range(5) for y in range(0, 10, 2)], dtype=float),
}
tables = pytest.mark.parametrize("name", TABLES)


@pytest.fixture(autouse=True, params=["small", "large"])
def size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(array_table, "MOST_BUDGETS", 0)


@tables
def test_the_rounds_are_the_lessons(name, xp):
    points = sorted(map(tuple, TABLES[name].tolist()))
    start = [points[0], points[0], points[2], points[-1]]  # The second cluster is empty at first.
    ours = rounds_on(point_space(points, xp))(start)
    for found, (_, labels, means) in islice(zip(ours, lesson.lloyd(points, start)), 4):
        assert list(found.labels) == labels
        assert found.means == close(means, rel=1e-15, abs=1e-12)


@tables
def test_a_solution_has_the_sizes_and_the_sse_of_its_clusters(name, xp):
    points = TABLES[name]
    weights = 1.0 + numpy.arange(len(points)) % 5
    steps = steps_for(point_space(points, xp, weights)).for_one_run(3)
    labels = steps.assign(points[:3].tolist())
    means = list(steps.update(labels).values())
    gaps = points - numpy.array(means)[list(labels)]
    found = steps.solution(labels, means)
    assert found.sizes == numpy.bincount(list(labels), weights).tolist()
    assert found.root_sse**2 == close(weights @ (gaps**2).sum(axis=1))


def test_the_mean_of_one_weighted_row_is_that_row(xp):
    steps = steps_for(point_space([[0.1], [5.0], [9.0]], xp, [3, 1, 1])).for_one_run(2)
    assert steps.update(steps.assign([(0.0,), (7.0,)]))[0] == close((0.1,), rel=3e-16)
