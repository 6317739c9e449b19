"""Where k-means starts, and so which run it keeps.

Given centres are used as they are. For any other start, copies are merged first (merging.py), so
every choice here sees only the distinct rows and the ratios of their weights. The default start is

    in one column                 the exact optimum (one_column.py)
    if few rows are distinct      the best of ten plain runs, unless breathing improves on that
    for two centres               the best of many short runs (two_centers.py)
    otherwise                     one start of k-means++, improved by breathing (search.py)
"""

from collections.abc import Iterator

from ...core.draws import Draws
from ...core.options import as_integer, as_k
from ...neighbors.space import Space
from .loop import Round, Run, first_lowest, one_run
from .one_column import best_centers, only_column
from .restarts import Init, best_run
from .search import improved, searched
from .steps import rounds_on, steps_for
from .two_centers import best_pair

RESTARTS = 10  # if the caller does not say how many

# The default of max_iter. If the clusters of a large table overlap, a few rows change clusters in
# each round, for up to a thousand rounds. Such rounds are cheap, so we wait for them to end.
MOST_ROUNDS = 3000

# With so few distinct rows, every breath draws nearly the same rows, and so fails in the same way.
# Breathing alone was then up to 16% behind ten plain runs. A plain run that is kept also has more
# rounds for a student to read.
FEW_ROWS = 100

# The time of the exact method grows with k^2, and for 100 clusters it is a few seconds. For more,
# it is used only if k times the number of distinct rows is small, which bounds the time too.
MOST_EXACT_CLUSTERS = 100
MOST_EXACT_CELLS = 250_000


def kept_run(
    space: Space, k: int, init: Init, restarts: int | None, max_iter: int, seed: int
) -> Run:
    """The run whose result kmeans gives. The arguments are those of kmeans."""
    merged = _rows_to_run_on(space, init)
    if restarts is None and isinstance(init, str) and init == "kmeans++":
        k = as_k(k, merged.count_distinct)
        run = default_run(merged, k, as_integer(max_iter, "max_iter"), seed)
    else:
        count = RESTARTS if restarts is None else restarts
        run = best_run(merged, rounds_on(merged), k, init, count, max_iter, seed)
    if len(merged) < len(space):
        return run._replace(labels=space.nearest(run.centers))
    return run


def replay(space: Space, run: Run, init: Init) -> Iterator[Round]:
    """The rounds of a run that kept_run gave, with a label for every row."""
    merged = _rows_to_run_on(space, init)
    for found in rounds_on(merged)(run.start):
        yield found._replace(labels=space.nearest(found.centers))


def _rows_to_run_on(space: Space, init: Init) -> Space:
    """With given centres there is nothing to choose, so we save the time of merging."""
    return steps_for(space).merged() if isinstance(init, str) else space


def default_run(space: Space, k: int, max_iter: int, seed: int) -> Run:
    """The run from the default start. The rows must be distinct."""
    draws = Draws(seed)
    rounds = rounds_on(space)
    can_be_exact = k <= MOST_EXACT_CLUSTERS or k * len(space) <= MOST_EXACT_CELLS
    column = only_column(space) if can_be_exact else None
    if column is not None:
        return one_run(rounds, best_centers(space, column, k), max_iter)
    if len(space) > FEW_ROWS:
        start = best_pair(space, draws) if k == 2 else searched(space, k, draws)
        return one_run(rounds, start, max_iter)

    plain = best_run(space, rounds, k, "kmeans++", RESTARTS, max_iter, seed)
    runs = [plain, one_run(rounds, improved(space, plain.centers, draws), max_iter)]
    return runs[first_lowest([space.root_sse(run.labels, run.centers) for run in runs])]
