"""The frames and traces of AGNES, DIANA, k-medoids, CLARA, affinity propagation and BIRCH."""

from itertools import pairwise
from math import dist, sqrt

import pytest

import pyclust as pc
from pyclust.draw.film import Film
from pyclust.draw.shapes import WAITING, Dot, Line, Ring
from support import MELONS, blobs, column

# The five objects that Kaufman and Rousseeuw work by hand in chapters 5 and 6
FIVE = [[0, 2, 6, 10, 9], [2, 0, 5, 9, 8], [6, 5, 0, 4, 5], [10, 9, 4, 0, 3], [9, 8, 5, 3, 0]]


def scenes(steps, title="", points=MELONS):
    return [scene for scene in Film(points, steps).scenes if title in scene.title]


def looks(scene):
    return [shape.look for shape in scene.shapes if isinstance(shape, Dot)][: len(MELONS)]


def arrows(scene):
    """Where each arrow starts, and the melon that it would reach at its full length."""
    ends = [x.points for x in scene.shapes if isinstance(x, Line) and x.is_arrow]
    aims = [(a, [x + (y - x) / 0.85 for x, y in zip(a, b)]) for a, b in ends]
    return [(a, min(MELONS, key=lambda melon: dist(melon, aim))) for a, aim in aims]


@pytest.mark.parametrize(
    ("method", "title"), [(pc.agnes_steps, "merge"), (pc.diana_steps, "split")]
)
def test_a_tree_marks_the_two_clusters_and_leaves_the_rest_alone(method, title):
    steps = list(method(MELONS))
    frames = scenes(steps, title)
    for step, (before, after) in zip(steps[1:], pairwise(frames), strict=True):
        changed = {row for row, (a, b) in enumerate(zip(looks(before), looks(after))) if a != b}
        assert changed and changed <= {*step.left, *step.right}
        marks = [{x.at} if isinstance(x, Ring) else set(x.points) for x in after.shapes[:2]]
        for half in step.left, step.right:
            assert sum(mark <= {MELONS[row] for row in half} for mark in marks) == 1
        bold = [x for x in after.side.shapes if isinstance(x, Line) and x.width == 3]
        assert [link.points[1][1] for link in bold] == [step.height]


@pytest.mark.parametrize("method", [pc.agnes_steps, pc.diana_steps])
@pytest.mark.parametrize("part", [slice(1), slice(5), slice(-3, None), slice(None, None, 4)])
def test_any_part_of_a_tree_ends_on_its_own_clusters(method, part):
    steps = list(method(MELONS))[part]
    last = looks(scenes(steps)[-1])
    assert all(len({last[row] for row in rows}) == 1 for rows in pc.groups(steps[-1].labels))


def test_the_matrix_of_agnes_shrinks():
    first, second, *_ = pc.agnes_steps(FIVE, "average", metric="precomputed")
    assert first.traces[0].cells == FIVE
    assert first.traces[1].cells[0] == [0, 5.5, 9.5, 8.5]
    assert second.traces[0].sides == [(0, 1), (2,), (3, 4)]
    assert second.traces[0].cells == [[0, 5.5, 9], [5.5, 0, 4.5], [9, 4.5, 0]]


def test_wards_matrix_is_in_the_callers_rows_and_units():
    cells = next(pc.agnes_steps(column(9, 0, 2), "ward")).traces[1].cells
    assert cells[0] == pytest.approx([0, 8 * sqrt(4 / 3)])


def test_the_gains_of_diana():
    step = next(pc.diana_steps(FIVE, metric="precomputed"))
    means, second, third = zip(*step.traces[1].cells)
    assert means == (6.75, 6, 5, 6.5, 6.25) and third == (None, None, -1, -6, -4.5)
    assert second[1:] == pytest.approx([16 / 3, -4 / 3, -14 / 3, -11 / 3])
    assert (step.poles, step.splinter) == ([0, 3], [0, 1])


def test_the_splinter_group_is_in_the_order_of_leaving():
    step = next(pc.diana_steps(column(*range(12), 29, 30, 32)))
    assert step.splinter == [14, 13, 12] and step.gains[1] == pytest.approx(295 / 13 - 2)


def test_each_swap_has_its_change_in_cost():
    points, weights = column(9, 0, 1, 5), [2, 1, 1, 0]
    first, *_, last = pc.kmedoids_steps(points, 2, init=[1, 2], weights=weights)
    assert (first.traces[1].sides, first.traces[1].cells) == ([(0,)], [[1 - 16, 1 - 16]])
    assert last.converged and not first.converged


def test_the_arrow_goes_from_the_old_medoid_to_the_new():
    old, new = steps = list(pc.kmedoids_steps(MELONS, 3, init=[0, 1, 2], max_iter=1))
    (out,), (into,) = {*old.medoids} - {*new.medoids}, {*new.medoids} - {*old.medoids}
    assert arrows(*scenes(steps, "swap")) == [(MELONS[out], MELONS[into])]
    assert "cut short" in scenes(steps)[-1].caption


def test_clara_judges_each_samples_medoids_on_all_the_points():
    steps, best = list(pc.clara_steps(MELONS, 3, sample_size=5, samples=8)), float("inf")
    for step, scene in zip(steps, scenes(steps, "judge"), strict=True):
        medoids = [MELONS[row] for row in step.sample_medoids]
        cost = sum(min(dist(x, medoid) for medoid in medoids) for x in MELONS)
        assert step.sample_cost == pytest.approx(cost) and {*step.sample_medoids} < {*step.sample}
        assert ("does not beat" in scene.caption) == (cost > best - 1e-9)
        best = min(best, cost)
    assert not all(step.improved for step in steps)


def test_in_the_first_round_of_messages_each_point_favours_its_nearest_neighbour():
    first = scenes(pc.affinity_propagation_steps(MELONS))[1]
    assert arrows(first) == [(x, sorted(MELONS, key=lambda y: dist(x, y))[1]) for x in MELONS]
    assert set(looks(first)) == {WAITING}


def test_birch_absorbs_a_point_or_starts_a_feature():
    *read, last = pc.birch_steps(column(0, 10, 1, 14), 2, threshold=1)
    assert [(step.nearest_feature, step.joint_radius) for step in read] == [
        (None, None), (0, 5), (0, 0.5), (1, 2),
    ]  # fmt: skip
    assert (read[-1].labels, last.feature_labels) == ([0, 1, 0, 2], [0, 1, 1])


def test_birchs_features_keep_their_numbers_when_nodes_split():
    points = blobs(100, 2, 3)[0]
    *_, step, last = pc.birch_steps(points, 3, threshold=0.3)
    assert sorted(step.feature_means) == sorted(last.feature_means) and 32 < step.features < 100
    for rows, mean in zip(pc.groups(step.labels), step.feature_means, strict=True):
        assert mean == pytest.approx([sum(xs) / len(xs) for xs in zip(*(points[i] for i in rows))])
