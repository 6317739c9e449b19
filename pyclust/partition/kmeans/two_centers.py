"""The default start for two centres: the best of many short runs.

Breathing moves one centre at a time to where it is needed, which pays when there are many. With
only two, it is quicker to try many starts, and on arrays they can all run at once.

Each start is a pair of rows, drawn much as k-means++ draws them: a row that is far from the mean
of all the rows has a high chance. A few rounds show which start is the best. We judge a run by
Ward's cost of merging its two clusters, since that is how much it has lowered the SSE.
"""

from ...core.draws import Draws
from ...lessons.kmeans import Points
from ...neighbors.space import Space
from .breathing import Solution, root_cost
from .loop import first_lowest
from .search import importance_sample, sample_size
from .steps import steps_for

# With half as many starts, about one split in fifty has an SSE that is 0.5% above the lowest.
STARTS = 16
ROUNDS = 5  # With fewer, the run that leads is often not the one that would end lowest.


def best_pair(space: Space, draws: Draws) -> Points:
    """Two centres that lie close to a good local optimum. The rows must be distinct."""
    steps = steps_for(space)
    whole = _one_cluster(space)
    firsts = steps.row_drawer(whole, by_size=True)(draws.shares(STARTS))
    seconds = steps.row_drawer(whole, by_size=False)(draws.shares(STARTS))
    pairs: list[Points] = [[first, second] for first, second in zip(firsts, seconds)]

    if size := sample_size(space, 2):
        steps = steps_for(importance_sample(space, whole, size, draws))
    runs = steps.halves_after(pairs, ROUNDS)
    best = first_lowest([-root_cost(*halves) for halves in runs])
    return [half.center for half in runs[best]]


def _one_cluster(space: Space) -> Solution:
    """All the rows about their mean, which is where one round takes any centre."""
    steps = steps_for(space).for_one_run(1)
    labels = steps.assign(space.subset([0]).items)
    return steps.solution(labels, [steps.update(labels)[0]])
